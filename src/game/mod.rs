//! The game interface, boards, dice, and one engine for each family of games.
