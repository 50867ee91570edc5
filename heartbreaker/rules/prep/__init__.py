"""From a frame and a list of traits to a story.

`frames` reads what a player wrote, and `plots` makes a plot of it. `danger` says how many stones
each character may face, and `contests` shares them and the encounters among scenes. `choosing`
picks scenes and angles from the `storybook`, `outlines` joins all that, and `scripts` words it.
`forecast` and `pace` say what it may cost and how long it will take. `prompts` and `decks` offer
ideas for a single encounter.
"""
