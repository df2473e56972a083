"""The Battig categories that section 6.6.1 of the thesis names as found early, and as hardly ever found."""

EASY = ["color", "male's first name", "vehicle", "science", "natural earth formation"]
HARD = ["kind of cloth", "kitchen utensil", "furniture", "carpenter's tool", "toy"]
