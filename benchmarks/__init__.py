"""Speed, measured outside the tests."""

SCENARIOS = (  # each game's smallest and largest
    *("mechwar77/22.1", "mechwar77/21.3", "air-and-armor/20.1", "air-and-armor/31.6"),
    *("fifth-corps/rhein-main-raid", "fifth-corps/fifth-corps"),
)
LARGEST = SCENARIOS[1::2]
