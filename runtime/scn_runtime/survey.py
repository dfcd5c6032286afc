"""What the compiler tells bots of any game, as the numbers of the functions in `Rules.survey`.

Each takes two whole numbers and gives one.
A row is a piece, or one side's troops in one sector or in reserve.
"""

ROWS = 0  # how many there are
FIRST_ROW = 1  # (the number of a kind) -> that of its first piece, or -1
STATE = 2  # (row) -> its sector from 1, or 0, plus PLACES times a digest of all else about it
SIDE = 3  # (row) -> its side, or -1
COUNT = 4  # (row) -> how many pieces it stands for
ATTACK = 5  # (row), in UNITs, like those that follow
DEFENSE = 6
BULK = 7  # (row) -> the hits that it can take
WOUNDS = 8  # (row) -> how many marks of harm it bears, not in UNITs
PACE = 9  # (row) -> its movement allowance
STEP = 10  # (row, from * PLACES + to) -> the cost, or less than 0 if it is barred
RANGE = 11  # (row) -> in steps
VITAL = 12  # (row) -> a bit for each line of sudden death that names it
SUPPLIED = 13  # (row) -> 1 or 0, in a game that traces lines to pieces, and otherwise 1
SHOT = 14  # (row, row) -> 1 if the first has a line of fire to the second, or -1 in a game with none
BATTLE = 15  # (row, sector + PLACES * one of the four below) -> that term of its attack on the sector
STAKE = 16  # (term, sector) -> what one term of victory sets on the sector, or -1 if there is no such term
HOLDER = 17  # (sector) -> a side, -1, or -2 in a game where a sector is held only by standing in it
ALARM = 18  # (side, sector) -> 1 if the side must now deal with the sector or lose
MARGIN = 19  # (side, 1 for the lines that end the game early) -> how near they are to holding, in WHOLEs
POINTS = 20  # (side) -> in UNITs, or 0 where they decide nothing

BATTLE_ATTACK, BATTLE_DEFENSE, BATTLE_SHIFT, BATTLE_MODIFIER = 0, 1, 2, 3
PLACES = 1 << 20
RESERVE = PLACES - 2  # the sector of troops that are bought, and not yet placed
UNIT = 12
WHOLE = 1000
