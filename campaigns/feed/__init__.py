"""The feed: narration, speech, talk and whispers, in order among the scenes and the dice."""
