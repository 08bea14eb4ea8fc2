"""Death, and the ways back from the next dimension."""

from rules.ki.characters.sheets import HOUR, Sheet, time_left
from rules.ki.content import Content
from rules.values import Refused


def die(content: Content, sheet: Sheet, now: float) -> Sheet:
    """To die while dead, even on leave, is to go to Hell."""
    return sheet.but(
        dead=True,
        on_leave_until=0,
        in_hell_until=now + content.hell_days * 24 * HOUR if sheet.dead else 0,
        record=sheet.record.plus(deaths=1),
    )


def check_may_return(sheet: Sheet, now: float) -> None:
    if not sheet.dead:
        raise Refused(f"{sheet.name} is alive.")
    if now < sheet.in_hell_until:
        left = time_left(sheet.in_hell_until, now)
        raise Refused(f"{sheet.name} must stay in Hell for another {left}.")


def snake_way(sheet: Sheet, now: float) -> Sheet:
    check_may_return(sheet, now)
    if sheet.snake_way_used:
        raise Refused(f"Snake Way can be used only once, and {sheet.name} has used it.")
    return _revived(sheet).but(snake_way_used=True)


def full_sets(content: Content, sheet: Sheet) -> list[tuple[int, str]]:
    """The sets of dragonballs that would grant a wish, each with its place in the content."""
    sets, whole = enumerate(content.dragonball_sets), content.dragonballs_in_a_set
    return [(place, name) for place, name in sets if sheet.dragonballs.get(name, 0) >= whole]


def summon_dragon(content: Content, wisher: Sheet, dragonballs: str) -> Sheet:
    """A wish scatters the set that grants it."""
    held, needed = wisher.dragonballs.get(dragonballs, 0), content.dragonballs_in_a_set
    if held < needed:
        raise Refused(
            f"A wish takes {needed} {dragonballs} dragonballs, and {wisher.name} has {held}."
        )
    return wisher.with_dragonballs({dragonballs: -needed})


def wish_back(sheet: Sheet, dragonballs: str, now: float) -> Sheet:
    check_may_return(sheet, now)
    if dragonballs in sheet.wished_back_by:
        raise Refused(f"The {dragonballs} dragonballs have already brought {sheet.name} back once.")
    return _revived(sheet).but(wished_back_by=(*sheet.wished_back_by, dragonballs))


def trade_places(content: Content, dead: Sheet, partner: Sheet, now: float) -> tuple[Sheet, Sheet]:
    check_may_return(dead, now)
    if partner.dead:
        raise Refused(f"Only the living can trade places, and {partner.name} is dead.")
    if partner.record.battles < (least := content.farming.battles_before_trade):
        battles = "a real battle" if least == 1 else f"{least} real battles"
        raise Refused(f"{partner.name} must finish {battles} before trading places.")
    return _revived(dead), die(content, partner, now)


def grant_leave(content: Content, sheet: Sheet, master: Sheet, now: float) -> Sheet:
    check_may_return(sheet, now)
    if not master.master:
        raise Refused(f"Only a master can grant leave, and {master.name} is not one.")
    if now < sheet.on_leave_until:
        left = time_left(sheet.on_leave_until, now)
        raise Refused(f"{sheet.name} is already on leave, for another {left}.")
    return sheet.but(on_leave_until=now + content.leave_hours * HOUR)


def _revived(sheet: Sheet) -> Sheet:
    return sheet.but(dead=False, on_leave_until=0, in_hell_until=0)
