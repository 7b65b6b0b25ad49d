/** Runs one part of a long test, and names that part in a failure. */
export async function step(name: string, action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (error instanceof Error) error.message = `In the step "${name}": ${error.message}`;
    throw error;
  }
}
