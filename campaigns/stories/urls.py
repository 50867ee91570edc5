from django.urls import include, path

from campaigns.core.decorators import member_action, member_page
from campaigns.models.campaign import Campaign
from campaigns.models.prep import OwnPrompt
from campaigns.models.story import Encounter, Scene, Story
from campaigns.stories.views import encounters, plots, prompts, scenes, stories, workbench

of_encounter = [
    path("", member_page(encounters.encounter_prep, on=Encounter), name="encounter_prep"),
    path("roll/", member_action(encounters.roll_angle, on=Encounter), name="roll_angle"),
    path(
        "prepare/",
        member_action(encounters.prepare_encounter, on=Encounter),
        name="prepare_encounter",
    ),
    path("take/", member_action(encounters.take_prompt, on=Encounter), name="take_prompt"),
    path(
        "another/",
        member_action(encounters.pass_over_prompt, on=Encounter),
        name="pass_over_prompt",
    ),
    path("mark/", member_action(encounters.mark_encounter, on=Encounter), name="mark_encounter"),
    path(
        "reveal/", member_action(encounters.reveal_encounter, on=Encounter), name="reveal_encounter"
    ),
    path(
        "unweave/",
        member_action(encounters.unweave_encounter, on=Encounter),
        name="unweave_encounter",
    ),
]
of_campaign = [
    path("strangers/", member_page(plots.strangers, on=Campaign), name="strangers"),
    path(
        "stories/prompts/",
        member_page(prompts.campaign_prompts, on=Campaign),
        name="campaign_prompts",
    ),
    path("stories/prompts/add/", member_action(prompts.add_prompt, on=Campaign), name="add_prompt"),
    path("stories/", member_page(stories.list_stories, on=Campaign), name="stories"),
    path("stories/new/", member_page(stories.new_story, on=Campaign), name="new_story"),
    path("stories/frame/", member_action(stories.frame_story, on=Campaign), name="frame_story"),
]
of_story = [
    path("plot/", member_action(plots.edit_plot, on=Story), name="edit_plot"),
    path("scenes/new/", member_page(scenes.new_scene, on=Story), name="new_scene"),
    path("scenes/add/", member_action(scenes.add_scene, on=Story), name="add_scene"),
    path("scenes/restore/", member_action(scenes.restore_scene, on=Story), name="restore_scene"),
    path("weave/", member_action(scenes.weave_scene, on=Story), name="weave_scene"),
    path("", member_page(workbench.show_story, on=Story), name="story"),
    path("edit/", member_page(stories.edit_story, on=Story), name="edit_story"),
    path("reframe/", member_action(stories.reframe_story, on=Story), name="reframe_story"),
    path("start/", member_action(stories.start_story, on=Story), name="start_story"),
    path("join/", member_action(stories.join_story, on=Story), name="join_story"),
    path("sit-out/", member_action(stories.sit_out, on=Story), name="sit_out"),
    path("return/", member_action(stories.return_to_story, on=Story), name="return_to_story"),
    path("ending/", member_page(stories.story_ending, on=Story), name="story_ending"),
    path("end/", member_action(stories.end_story, on=Story), name="end_story"),
    path("abandon/", member_action(stories.abandon_story, on=Story), name="abandon_story"),
    path("scenes/", member_page(workbench.story_scenes, on=Story), name="story_scenes"),
    path("draft/", member_action(workbench.draft_story, on=Story), name="draft_story"),
    path("draft/undo/", member_action(workbench.undo_draft, on=Story), name="undo_draft"),
    path("stones/", member_page(workbench.story_stones, on=Story), name="story_stones"),
    path("forecast/", member_page(workbench.show_forecast, on=Story), name="story_forecast"),
    path("print/", member_page(workbench.print_story, on=Story), name="print_story"),
]
of_scene = [
    path("", member_page(scenes.scene_prep, on=Scene), name="scene_prep"),
    path("roll/", member_action(scenes.roll_scene, on=Scene), name="roll_scene"),
    path("edit/", member_action(scenes.edit_scene, on=Scene), name="edit_scene"),
    path("move/", member_action(scenes.move_scene, on=Scene), name="move_scene"),
    path("stones/", member_action(scenes.plan_stones, on=Scene), name="plan_stones"),
    path("reveal/", member_action(scenes.reveal_scene, on=Scene), name="reveal_scene"),
    path("remove/", member_action(scenes.remove_scene, on=Scene), name="remove_scene"),
]

urlpatterns = [
    path("encounters/<int:pk>/", include(of_encounter)),
    path("campaigns/<int:pk>/", include(of_campaign)),
    path(
        "prompts/<int:pk>/edit/",
        member_action(prompts.edit_prompt, on=OwnPrompt),
        name="edit_prompt",
    ),
    path(
        "prompts/<int:pk>/remove/",
        member_action(prompts.remove_prompt, on=OwnPrompt),
        name="remove_prompt",
    ),
    path("stories/<int:pk>/", include(of_story)),
    path("scenes/<int:pk>/", include(of_scene)),
]
