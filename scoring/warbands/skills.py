"""A skill for each mark reached on the experience track: two tables rolled on, and one kept."""

from scoring.engine.dice import Dice
from scoring.engine.prompts import Field, Form, Panel, button, dice_pad
from scoring.engine.taps import refuse
from scoring.warbands.events import Added, Event, Events, Gained, Names
from scoring.warbands.facts import Situation
from scoring.warbands.sheet import Fighter, Sheet
from scoring.warbands.tables import PATRON, SKILLS, SKILLS_AT
from scoring.warbands.taps import Actor, Step, StepTap

TABLES_ROLLED, LOWEST, HIGHEST = 2, 3, 11


class SkillRolled(Event, frozen=True, tag="skill.rolled/1"):
    """With no dice, the table has only been chosen."""

    fighter: int
    table: str
    dice: Dice | None = None
    skill: str = ""

    def apply(self, sheet: Sheet) -> None:
        sheet.fighters[self.fighter].skill_rolls[self.table] = self.skill

    def tell(self, names: Names) -> str:
        who, table = names[self.fighter], SKILLS[self.table][0]
        if not self.dice:
            return f"{who} will roll on {table}."
        return f"{who} rolls {self.dice} for {table}: {self.skill}."


class SkillKept(Event, frozen=True, tag="skill.kept/1"):
    fighter: int

    def apply(self, sheet: Sheet) -> None:
        sheet.fighters[self.fighter].skill_rolls.clear()


def learner(sheet: Sheet) -> Fighter | None:
    return next((elite for elite in sheet.elites if elite.skills_owed), None)


def skill_for(fighter: Fighter, table: str, total: int) -> str:
    """For a skill that it has: the nearest lower one that it lacks, or else the nearest higher."""
    if not LOWEST <= total <= HIGHEST:
        return PATRON
    skills, place = SKILLS[table][1], total - LOWEST
    nearest = (*skills[place::-1], *skills[place + 1 :])
    return next((skill for skill in nearest if not fighter.has(skill)), PATRON)


def _unrolled(fighter: Fighter) -> str:
    return next((table for table, skill in fighter.skill_rolls.items() if not skill), "")


def _keep_form(fighter: Fighter, table: str, skill: str) -> Form:
    label = "Keep the Patron's skill" if skill == PATRON else f"Keep {skill}"
    keep = button(label, "skills.keep", note=SKILLS[table][0], fighter=fighter.id, table=table)
    name = (Field("name", "The Patron's skill is called", "text"),) if skill == PATRON else ()
    return Form(f"keep-{fighter.id}-{fighter.advances}-{table}", (keep,), fields=name)


def ask(sheet: Sheet, situation: Situation, actor: Actor) -> Panel:
    fighter = learner(sheet)
    assert fighter
    rolls, id = fighter.skill_rolls, str(fighter.id)
    rules = [
        f"{fighter.name} has reached {SKILLS_AT[fighter.advances]} experience. "
        "Roll on two tables, and keep one result."
    ]
    if len(rolls) < TABLES_ROLLED or _unrolled(fighter):
        rules += (f"{SKILLS[table][0]} gave: {skill}." for table, skill in rolls.items() if skill)
    if table := _unrolled(fighter):
        forms = [dice_pad("skill", "skills.roll", SKILLS[table][0], 2, 6, fighter=id, table=table)]
    elif len(rolls) < TABLES_ROLLED:
        choices = tuple(
            button(title, "skills.choose", fighter=id, table=key)
            for key, (title, _) in SKILLS.items()
            if key not in rolls
        )
        forms = [Form("tables", choices, f"The {'second' if rolls else 'first'} table")]
    else:
        forms = [_keep_form(fighter, table, skill) for table, skill in rolls.items()]
    return Panel(f"A skill for {fighter.name}", tuple(rules), tuple(forms))


def _learner(tap: StepTap) -> Fighter:
    fighter = learner(tap.sheet)
    assert fighter
    return tap.fighter([fighter], f"The next skill is {fighter.name}'s.")


def choose(tap: StepTap) -> Events:
    fighter = _learner(tap)
    if _unrolled(fighter) or len(fighter.skill_rolls) >= TABLES_ROLLED:
        refuse("No table is to be chosen now.")
    others = (table for table in SKILLS if table not in fighter.skill_rolls)
    yield SkillRolled(fighter.id, tap.choice("table", others, "Choose two different tables."))


def roll(tap: StepTap) -> Events:
    fighter = _learner(tap)
    if not (table := _unrolled(fighter)) or table != tap.get("table"):
        refuse("Choose the table before rolling on it.")
    dice = tap.dice(2, 6)
    yield SkillRolled(fighter.id, table, dice, skill_for(fighter, table, dice.total))


def new_skill(tap: StepTap, fighter: Fighter) -> Gained:
    """One whose name is typed."""
    name = tap.line("name", "Type the skill's name.")
    if fighter.has(name):
        refuse(f"{fighter.name} has {name} already.", "name")
    return Gained("skills", name, fighter.id)


def keep(tap: StepTap) -> Events:
    fighter = _learner(tap)
    if _unrolled(fighter) or len(fighter.skill_rolls) < TABLES_ROLLED:
        refuse("Roll on two tables first.")
    skill = fighter.skill_rolls[tap.choice("table", fighter.skill_rolls, "Keep one of the two.")]
    yield new_skill(tap, fighter) if skill == PATRON else Gained("skills", skill, fighter.id)
    yield Added("advances", 1, fighter=fighter.id)
    yield SkillKept(fighter.id)


SKILL = Step("skills", "Skills", ask, {"choose": choose, "roll": roll, "keep": keep})
