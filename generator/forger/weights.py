"""How much each merit counts when lines are chosen. All are on one scale, of log odds."""

# How well a line suits the plan.
SUBJECT = 6.0
NEUTRAL = 0.15  # the nearness to the subject at which a word neither helps nor harms
NEAREST = 0.6  # the subject's own word is worth no more than its close kin
ENOUGH = 0.5  # half a line gains no more for being stuffed with its subject
SHELF = 0.55
CAST = 1.1
WEAR = -0.8  # for each step of overuse in the build's trial sonnets

# How likely it is to make sense.
JOIN = 1.3  # for each step of a join's mark, until the judge has seen the line in its place
WELCOME = 3.0  # likewise, for the judge's opinion of its halves
SEQUEL = 16.0  # likewise, for beginning as the sequel of the line above did
SENSE = 11.0
SOUND = 2.2  # a line's own sense, as a multiple of its following on
CARRY_ON = 0.6  # the critic's say in what follows a planned stop

# What keeps the search open.
CHANCE = 0.6
JOINS_A_HEAD = 2  # among the offers
PAIRED = 4.0  # a source line that is offered with its neighbour
CHOICE = 0.7  # leaving many lines that could come next
RHYME_CHOICE = 0.8
SIBLING = 0.1
