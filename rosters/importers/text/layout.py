"""A list keeps to one layout, which tells what its doubtful numbers are."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, zip_longest

from rosters.importers import unit_kinds, vocabulary
from rosters.importers.text.counts import split_count
from rosters.importers.text.drafts import REACH, cost_follows
from rosters.importers.text.lines import Shape, TextLine
from rosters.importers.text.prices import Style, leading_price
from rosters.importers.values import bare_words

# No model in a regiment of five or more costs this much.
_DEAREST_TROOPER = 80
_RULES = re.compile("profile summary|(?:selection|force|roster) rules")
_NOTE = re.compile(r"(?:custom )?notes? ?:", re.IGNORECASE)
_ITEMISED = re.compile(r"\(\d[\d.,½]{0,6}\),? with\b")


def squared(raw_lines: list[str]) -> list[str]:
    """BattleScribe's first versions write “Baron (150pts) [Shield (3pts)]”."""
    if not any(re.match(r"\W{0,4}\+\+ .{1,200} \([\d,.]+pts\) \+\+", x) for x in raw_lines):
        return raw_lines
    listed = (re.sub(r"(?<=pts\)) \[", ": ", line) for line in raw_lines)
    return [re.sub(r"\(([\d,.]{1,9}pts)\)", r"[\1]", line) for line in listed]


def settle_layout(lines: list[TextLine]) -> None:
    _settle_prose(lines)
    _settle_headed_units(lines)
    _settle_name_labels(lines)
    _settle_later_costs(lines)
    texts = [line for line in lines if line.shape is Shape.TEXT]
    _settle_at_signs(texts)
    styles = [line.style for line in texts]
    _settle_edited_export(texts, styles)
    _settle_costs_first(texts, styles)
    _settle_costs_after_kit(lines)


def _settle_name_labels(lines: list[TextLine]) -> None:
    """One “Name:” is the list's. Several are its units'."""
    names = [line for line in lines if line.shape is Shape.FACT and line.label == "name"]
    for line in names if len(names) > 2 else []:
        line.shape, line.label = Shape.TEXT, ""


def _settle_edited_export(texts: list[TextLine], styles: list[Style | None]) -> None:
    """Where most costs are written as a builder writes them, “Wizard Level 2” has none."""
    exported = styles.count(Style.BUILDER) + styles.count(Style.FIRST)
    if exported >= max(2, styles.count(Style.FIRM)):
        for line in texts:
            if line.style is Style.LOOSE and not re.match(r"\d+ ", line.text):
                line.price = None
    if styles.count(Style.FIRST) > styles.count(Style.FIRM):
        for line in texts:
            if re.match(r"\d+ ?[-–] ?\D", line.text):
                line.price = leading_price(line.text)


def _settle_costs_first(texts: list[TextLine], styles: list[Style | None]) -> None:
    """“160 20 Spearmen” shows that “120 Warlord” starts with a cost too."""
    # A bare number at the end of several lines is their total.
    own = styles[:-1] if len(styles) > 2 and styles[-1] is Style.ALONE else styles
    if any(style in (Style.BUILDER, Style.FIRM, Style.LOOSE, Style.ALONE) for style in own):
        return
    if any(re.match(r"\d+ \d+x? [^\W\d]|\d{3} [^\W\d]", line.text) for line in texts):
        for line in texts:
            line.price = line.price or leading_price(line.text)


def _settle_prose(lines: list[TextLine]) -> None:
    """A builder's rules, and a note under one of its units, hold numbers that are no costs."""
    in_rules = in_note = exported = False
    for line in lines:
        if line.mark.startswith("++"):
            in_rules = bool(_RULES.fullmatch(line.label))
        exported = exported or line.style is Style.BUILDER
        in_note = exported and not line.after_gap and (in_note or bool(_NOTE.match(line.text)))
        if line.style is Style.BUILDER or line.shape is not Shape.TEXT:
            in_note = False
        if in_note or (in_rules and line.shape in (Shape.TEXT, Shape.HEADING)):
            line.shape = Shape.PROFILE


def _settle_headed_units(lines: list[TextLine]) -> None:
    """In Markdown, each unit may be a heading: one with a cost, and no unit or heading under it."""
    marked = [x for x in lines if x.shape is Shape.HEADING or (x.shape is Shape.TEXT and x.price)]
    units = [
        line
        for line, below in zip_longest(marked, marked[1:])
        if line.mark.startswith("#")
        and (line.price and line.price.cost and not vocabulary.kind_named(line.label))
        and (below is None or 0 < len(below.mark) <= len(line.mark))
    ]
    for line in units if len(units) > 1 else []:
        line.shape = Shape.TEXT


def _settle_later_costs(lines: list[TextLine]) -> None:
    """Where a cost has a line of its own, the numbers just above it are not the cost."""
    for line, below in pairwise(lines):
        if below.bullet == "•" and below.text.startswith("Cost:") and not line.mark:
            # Trench Companion's title line may be any name at all.
            line.shape, line.price, line.opens = Shape.TEXT, None, True
    priced = [line for line in lines if line.shape is Shape.TEXT and line.price]
    alone = [line for line in priced if line.style is Style.ALONE and line.text[0] != "("]
    if len(alone) > 1:
        _mark_wrapped(lines)
    elif alone and alone[0] is priced[-1] and not any(x.shape is Shape.TOTAL for x in lines):
        # The only bare number, below units that have their costs, is the list's total.
        above = lines[lines.index(alone[0]) - 1]
        if above.price and sum(not unit_kinds.is_gear(line.words) for line in priced[:-1]) > 1:
            alone[0].shape = Shape.TOTAL


def _mark_wrapped(lines: list[TextLine]) -> None:
    """From “Warlord (110) with” to “121 Points” is one unit, wherever its lines were broken."""
    paragraph: list[TextLine] = []
    for line in lines:
        if line.shape is Shape.TEXT and line.style is Style.ALONE and line.text[0] != "(":
            for part in paragraph:
                part.price, part.opens = None, part is paragraph[0]
            paragraph = []
        elif paragraph and line.shape is Shape.TEXT and not line.after_gap:
            paragraph.append(line)
        else:
            paragraph = [line] if line.shape is Shape.TEXT and _ITEMISED.search(line.text) else []


def _settle_at_signs(lines: list[TextLine]) -> None:
    """“20 Spearmen @ 8” prices one model, unless another line shows that @ prices a unit."""
    priced = [(x, x.price) for x in lines if x.price and x.price.before.rstrip().endswith("@")]
    sizes = [(split_count(line.text)[0] or 1, price.cost) for line, price in priced]
    if any(size >= 5 and cost > _DEAREST_TROOPER for size, cost in sizes):
        for line, price in priced:
            line.price = replace(price, each=False)
        return
    for (line, _), (size, _) in zip(priced, sizes, strict=True):
        if size > 1:
            line.guesses.append("The figure after @ was taken for the cost of one model.")


def _settle_costs_after_kit(lines: list[TextLine]) -> None:
    """A unit's name may have a line to itself, with its cost at the end of its kit below."""
    runs = [run for run in _runs_up_to_a_cost(lines) if _could_be_one_unit(run)]
    ends = {above for above, line in pairwise(lines) if line.after_gap} | set(lines[-1:])
    paragraphs = [run for run in runs if run[0].after_gap and run[-1] in ends]
    listing_kit = {run[-1] for run in paragraphs if _lists_things(run[-1])}
    for first, *rest in runs:
        last = rest[-1]
        if _starts_with_kit(last) or (len(listing_kit) > 1 and last in listing_kit):
            first.opens, last.closes = True, True
            last.guesses.append("Taken for the kit and the cost of the unit above.")
            for line in rest:
                line.opens = False


def _runs_up_to_a_cost(lines: list[TextLine]) -> Iterator[list[TextLine]]:
    """Lines with no cost and then one that has, unless more figures for the unit follow."""
    run: list[TextLine] = []
    for index, line in enumerate(lines):
        if line.after_gap or line.shape is not Shape.TEXT:
            run = []
        if line.shape is Shape.TEXT:
            run.append(line)
        if line.price and len(run) > 1:
            below = [x for x in lines[index + 1 : index + 2] if x.price and not x.after_gap]
            if not any(map(_starts_with_kit, below)) and not cost_follows(lines, index):
                yield run
        if line.price:
            run = []


def _could_be_one_unit(run: list[TextLine]) -> bool:
    first, last = run[0], run[-1]
    if len(run) > REACH or any(line.opens is not None for line in run) or first.is_remark:
        return False
    if last.exported or last.style is Style.ALONE or (first.bullet and not first.after_gap):
        return False
    named = not (first.text[:1].islower() or first.runs_on or _starts_with_kit(first))
    counted = any(split_count(line.words)[0] for line in run[1:])
    return named and not counted and not unit_kinds.stands_alone(last.words.split(",")[0])


def _starts_with_kit(line: TextLine) -> bool:
    """“Crossbows”, with nothing after it, may be a unit."""
    either = vocabulary.TROOPS_OR_GEAR.search(bare_words(line.words)) and "," not in line.words
    return unit_kinds.is_gear(line.words) and not either


def _lists_things(line: TextLine) -> bool:
    return "," in line.words or bool(vocabulary.GEAR.search(bare_words(line.words)))
