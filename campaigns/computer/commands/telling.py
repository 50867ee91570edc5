"""What the computer says in the feed. The chronicle tells the scenes for itself."""

from campaigns.chronicle.queries.clashes import what_came_of
from campaigns.computer import queries
from campaigns.core.access import require_unpaused
from campaigns.core.act import command, record
from campaigns.feed.commands import narrate
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict
from campaigns.models.plot import Plot
from campaigns.models.sealed import SealedDraft
from campaigns.models.story import Scene, Story
from campaigns.stories.queries.state import require_running
from campaigns.table.commands import steps
from heartbreaker.rules import computer_gm
from heartbreaker.rules.computer_gm import Course, Likelihood, Step
from heartbreaker.rules.prep.drafting import Beat
from heartbreaker.rules.prep.slots import escaped, mid_sentence
from heartbreaker.rules.text import MAX_LINE, one_line
from heartbreaker.seed_data.computer import line


@command
def ask(
    *, actor: Membership, story: Story, question: str, likelihood: Likelihood = Likelihood.EVEN
) -> queries.Answer:
    queries.require_computers(story)
    require_running(story)
    require_unpaused(actor)
    question, face = one_line(question, "question", most=MAX_LINE), steps.d6()
    answer = computer_gm.answer(face, likelihood)
    text = f"{actor.name} asked the computer a question, as {likelihood}. It rolled {face}."
    data = {"likelihood": likelihood.value, "die": face, "answer": answer}
    turn = record("story.asked", text, data=data, story=story).seq
    slots = {"who": escaped(actor.name), "question": escaped(question)}
    said = line("oracle", "asked", turn, **slots, answer=line("oracle", answer, turn))
    narrate(actor.campaign, said, story)
    return queries.Answer(answer, face)


def scene(sealed: SealedDraft, dealt: Scene) -> None:
    story, course = sealed.story, queries.course_of(sealed.story)
    turn, names, said = sealed.seed + len(course.won), _names(story), []
    if course.won:
        mood, who = computer_gm.going(course)
        said.append(line("going", mood, turn, who=escaped(who), **names))
    said += [dealt.notes, line("scene", "stakes", turn, stakes=dealt.stakes)]
    if dealt.beat == Beat.CLIMAX:
        known = "knowing" if course.won[-1:] == [True] else "blind"
        said.append(line("climax", known, turn, secret=escaped(sealed.plot["secret"]), **names))
    narrate(story.campaign, "\n\n".join(said), story, retold=True)


def outcome(computer: Membership, conflict: Conflict, played: Scene, won: bool) -> None:
    said = [what_came_of(computer, conflict)]
    if won and played.clue:
        said.append(line("scene", "clue", 0, clue=played.clue))
    elif not won and played.loss and played.beat != Beat.CLIMAX:
        said.append(line("scene", "loss", 0, loss=played.loss))
    narrate(computer.campaign, "\n\n".join(said), conflict.story, retold=True, closes=True)


def ending(story: Story, course: Course, step: Step) -> None:
    if not (plot := Plot.objects.filter(story=story).exclude(secret="").first()):
        return
    mood, who = computer_gm.ending(course) if step is Step.END else ("fallen", "")
    slots = {"aim": escaped(plot.aim), "secret": escaped(plot.secret), **_names(story)}
    said = [line("ending", key, story.pk, who=escaped(who), **slots) for key in (mood, "plot")]
    narrate(story.campaign, "\n\n".join(said), story, closes=True)


def _names(story: Story) -> dict[str, str]:
    names = Plot.objects.values("villain", "place").get(story=story)
    return {slot: escaped(mid_sentence(str(name))) for slot, name in names.items()}
