"""The computer drafts as a GM would, and seals the draft before the act is over."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random, SystemRandom

from campaigns.clocks.queries import doom_of
from campaigns.computer.commands import sealing
from campaigns.core.act import acting_in
from campaigns.core.commands.handing_back import rewrite
from campaigns.models.campaign import Membership
from campaigns.models.plot import Plot
from campaigns.models.sealed import SealedDraft
from campaigns.models.story import Story
from campaigns.models.tracking import untracked
from campaigns.stories.commands.drafts import draft_story
from campaigns.stories.queries.plots import escaped_villains, fill_in, plot_of, plotter_for
from characters.queries.values import sheets_of
from heartbreaker.accounts.models import digest
from heartbreaker.rules.prep.kinds import Danger

chance: Random = SystemRandom()


@contextmanager
def as_computer(story: Story) -> Iterator[Membership]:
    """Within someone's act. The log gives what is done meanwhile to nobody."""
    with acting_in(story.campaign) as act:
        caller, act.actor = act.actor, None
        try:
            yield Membership.computer(act.campaign)
        finally:
            act.actor = caller


def sealed_of(story: Story) -> SealedDraft:
    """A story that was imported has none, and goes on with a new secret."""
    seed = {"seed": lambda: chance.randrange(2**31)}
    sealed, _ = SealedDraft.objects.get_or_create(story=story, defaults=seed)
    sealed.story = story
    if story.is_running and not sealed.plot:
        with as_computer(story) as computer, untracked():
            _plot(computer, story, Random(sealed.seed))
            sealing.take_up(sealed)
            sealing.show_plot(sealed, sealing.DOOM[: doom_of(story).filled])
    return sealed


def draft_anew(computer: Membership, sealed: SealedDraft) -> None:
    """Plot and all, unless nothing that it rests on has changed."""
    story = sealed.story
    sheets = sheets_of(part.character for part in story.participants.select_related("character"))
    frame = story.title, story.setting, story.premise
    escaped = escaped_villains(computer, story)  # An undo may have taken a name back.
    facts = digest(repr((*frame, sheets, story.rules.dump(), *escaped)))
    if facts != sealed.drafted_for:
        for plot in Plot.objects.filter(story=story):
            rewrite(computer, plot, [plot.notes], [])  # The GM's, from while the story was over.
            plot.delete()
        sealing.take_back_dealt(sealed)
        sealed.plot, sealed.drafted_for = {}, facts
        draft_the_rest(computer, sealed)


def draft_the_rest(computer: Membership, sealed: SealedDraft) -> None:
    story, seeded = sealed.story, Random(sealed.seed + len(sealed.dealt))
    if sealed.plot:
        sealing.show_plot(sealed, sealing.PLOT)
    else:
        _plot(computer, story, seeded)
    # Whoever is left after a death faces their own share, and not the whole party's.
    own_shares = story.danger == Danger.DEADLY and bool(sealed.dealt)
    danger = None if own_shares else Danger(story.danger)
    draft_story(actor=computer, story=story, seed=seeded.randrange(2**31), danger=danger)
    sealing.seal(sealed)
    sealing.show_plot(sealed, sealing.DOOM[: doom_of(story).filled])


def _plot(computer: Membership, story: Story, seeded: Random) -> None:
    (row, parts), plotter = plot_of(computer, story), plotter_for(computer, story, seeded)
    fill_in(row, plotter.revise(parts, {}) if row.pk else plotter.suggest())
    row.save()
