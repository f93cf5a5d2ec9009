"""What stands above and below a view on a figure's page, and the page's description."""

from collections.abc import Callable

from f1fig.content import sentences, statements
from f1fig.content.facts import wording
from f1fig.drawing.cards import card_named
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import footer, heading
from f1fig.drawing.style import Detail
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.view import View
from f1fig.layout.boxes import Box

_LONGEST_SUMMARY = 450
Frame = Callable[[Kit, View], tuple[Box | None, Box | None]]


def title_of(plan: View) -> str:
    given = plan.facts.options.title
    return plan.title() if given is None else wording(given)


def _subtitle(plan: View) -> str:
    facts, options = plan.facts, plan.facts.options
    line = wording(options.subtitle or "")
    if options.subtitle is None and Detail.FINDING in plan.details:
        line = facts.say("Fill in each box.") if options.blank else plan.finding()
    # A lone class table has no card to carry its name, so the heading must.
    name = facts.name(plan.results[0]) if plan.rows and len(facts.results) == 1 else ""
    if not name or name.casefold() in f"{title_of(plan)} {options.subtitle}".casefold():
        return line
    return facts.say("{name}: {text}", name=name, text=line) if line else name


def footnotes(plan: View, venue: Venue) -> list[str]:
    facts, shown, options = plan.facts, plan.shown, plan.facts.options
    said = [*facts.once(statements.conditions, shown), *facts.once(statements.cautions, shown)]
    said += plan.footnotes(venue)
    has_finding = Detail.FINDING in plan.details and options.subtitle is None and not options.bare
    is_told = has_finding or plan.ranks_in_footnotes
    if not is_told and shown.scores and len(facts.results) > 1 and not facts.same_examples:
        said.append(facts.say("The results are on different examples."))
    if options.bare:
        return said
    if not has_finding and plan.rows and shown.cells:
        said.append(sentences.size(facts))
    return [*said, *plan.asides(venue), statements.method(facts, shown)]


def footer_of(kit: Kit, plan: View) -> Box | None:
    notes, key = tuple(footnotes(plan, kit.venue)), plan.key(kit)
    if key:
        return kit.once(footer.build, notes, plan.claims, key)
    return kit.shared(footer.build, notes, plan.claims, None) if notes or plan.claims else None


def heading_of(kit: Kit, plan: View, line: str) -> Box | None:
    title, headline = title_of(plan), plan.headline(kit.venue)
    if plan.facts.options.bare or not (title or line or headline):
        return None
    boxes = heading.title_box(kit, title) if title else None, kit.quiet(line) if line else None
    return heading.build(kit, *boxes, headline)


def figure(kit: Kit, plan: View) -> tuple[Box | None, Box | None]:
    return heading_of(kit, plan, _subtitle(plan)), footer_of(kit, plan)


def summarised(plan: View) -> str:
    """The page in a few sentences, for where a reader cannot skip past a long account."""
    facts, say = plan.facts, plan.facts.say
    own = say.paragraph(plan.describe()) if plan.has_main else ""
    if len(plan.results) > 1 and plan.shown.scores and not facts.options.blank:
        own = say.paragraph([own, sentences.comparison(facts)])
    level = statements.interval_level(facts, plan.shown)
    if own and len(own) <= _LONGEST_SUMMARY:
        return say.paragraph([own, level])
    said = [
        say("{text}.", text=title_of(plan) or plan.title()),
        "" if facts.options.blank else plan.finding(),
    ]
    if len(plan.results) == 1 and plan.shown.scores and not facts.options.blank:
        headline = facts.headline(plan.results[0])
        said.append(say("Here, {text}.", text=facts.equation(headline, fractions=False)))
        said.append(level if headline.interval else "")
    return say.paragraph(said)


def described(plan: View) -> str:
    """The whole page in sentences."""
    facts, say, options = plan.facts, plan.facts.say, plan.facts.options
    said = list(plan.describe()) if plan.has_main else []
    if options.blank:
        said.append(say("The results are left blank, to be worked out."))
    else:
        if len(plan.results) > 1 and plan.shown.scores and plan.results == facts.results:
            said.append(sentences.comparison(facts))
        for name in plan.shown.cards:
            said += [facts.about(*found) for found in card_named(name).findings(facts, plan.shown)]
    said += [
        *facts.once(statements.conditions, plan.shown),
        *facts.once(statements.cautions, plan.shown),
    ]
    if not options.bare:
        said.append(say("{text}.", text=statements.method(facts, plan.shown)))
    if plan.claims:
        said.append(say("It does not claim: {claims}.", claims=say.commas(plan.claims)))
    return say.paragraph(said)
