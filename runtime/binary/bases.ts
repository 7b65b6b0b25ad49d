// The bases of `Encoder` and `Decoder`. A feature adds its methods to these, so that it does not bring
// the binary form into a game that uses JSON alone.
/* oxlint-disable no-extraneous-class */
export abstract class EncoderBase {}
export abstract class DecoderBase {}
