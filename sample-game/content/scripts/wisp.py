"""The garden's will-o'-the-wisp. After a change here, run `reflectory python`."""

import math

from reflectory import Actor, ActorInformation, Color, Entity, Light, Sprite, Vec3, param


class Wisp(Actor):
    """Circles its home, and goes to circle a player who comes near."""

    home: Vec3 = param(Vec3(0, 1.2, 0), unit="m")
    radius: float = param(1.5, min=0, soft_max=5, unit="m")
    period: float = param(4.0, min=0.1, soft_max=10, unit="s", tooltip="How long a round takes.")
    curiosity: float = param(3.0, min=0, soft_max=10, unit="m", tooltip="How near is near.")
    glow: Color = Color(0.5, 1.0, 0.7)
    angle: float = param(0.0, hidden=True)

    def on_attach(self, entity: Entity) -> None:
        for part in entity.get(Light), entity.get(Sprite):
            if part:
                part.color = self.glow

    def play(self, entity: Entity, information: ActorInformation) -> None:
        seconds = information.elapsed / 1000
        self.angle = (self.angle + math.tau * seconds / self.period) % math.tau
        middle = self.home.copy()
        player = information.player
        if player and player.distance < self.curiosity:
            middle.x, _, middle.z = player.entity.position
        goal = middle + Vec3(math.cos(self.angle), 0, math.sin(self.angle)) * self.radius
        entity.position += (goal - entity.position) * min(1, 3 * seconds)
