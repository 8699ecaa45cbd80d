"""Giving up. The landlord just does; a peasant asks their partner, and play goes on meanwhile."""

from engine.doudizhu.reasons import DouDizhuReason
from engine.doudizhu.scoring import is_spring, settle
from engine.doudizhu.view import PLAYING, SEATS, Phase, PublicView
from engine.refusal import MoveReason, Refusal


def asked_seat(public: PublicView) -> int | None:
    """The peasant whose partner is waiting to give up."""
    if public.offer is None:
        return None
    return next(seat for seat in SEATS if seat not in (public.offer, public.landlord))


def least_multiplier(public: PublicView, seat: int) -> int:
    """What the hand is worth if this seat's side gives up, unless the winners hold bombs."""
    return public.bid << public.bomb_doublings + public.open_hand + is_spring(public, seat != public.landlord)


def cost(public: PublicView, seat: int) -> tuple[int, int]:
    """The chips that giving up would lose this seat: if the winners hold no bomb, and at the worst."""
    least = least_multiplier(public, seat)
    # The cap is not always the worst: a short landlord's two settlements share the same chips.
    losses = [
        sum(paid.chips for paid in settle(public, least << bombs) if seat in (paid.peasant, public.landlord))
        for bombs in range(public.rules.cap.bit_length() + 1)
    ]
    return losses[0], max(losses)


def with_offer(public: PublicView, seat: int | None) -> PublicView:
    """Once an offer is made or has come to nothing, the next must wait for a round."""
    return public._replace(offer=seat, next_offer=len(public.history) + len(SEATS))


def why_not_concede(public: PublicView, seat: int) -> Refusal | None:
    if public.phase is Phase.OVER:
        return Refusal(MoveReason.HAND_OVER)
    if public.phase is not PLAYING:
        return Refusal(DouDizhuReason.WRONG_PHASE, phase=public.phase.value)
    if seat in (public.landlord, asked_seat(public)):
        return None
    if seat == public.offer or len(public.history) < public.next_offer:
        return Refusal(DouDizhuReason.ALREADY_ASKED)
    return None
