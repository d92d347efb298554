//! Whether a variant changes the game.
