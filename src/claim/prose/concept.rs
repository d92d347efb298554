//! Sets of the vocabulary's concepts.

use std::ops::{BitAnd, BitOr, BitOrAssign};

/// The concepts that the code asks for by name. The vocabulary has these and many more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Concept {
    Piece,
    Place,
    Intersection,
    Row,
    Store,
    Player,
    Die,
    Side,
    Board,
    Square,
    Black,
    White,
    Put,
    Begin,
    Move,
    Clockwise,
    Anticlockwise,
    Jump,
    Capture,
    Throw,
    Win,
    Lose,
    End,
    Not,
    Each,
    All,
    By,
    Or,
    Through,
    AtLeast,
    Measure,
    Reference,
    Figure,
    SameAs,
    Editorial,
    Opponent,
    Last,
    Only,
    Unable,
    Line,
    King,
    Pawn,
    Align,
    Condition,
    Most,
    Broken,
    FaceUp,
    Able,
    Must,
    Own,
    Colour,
    Adjacent,
    Opposite,
    Equal,
    Join,
    Filler,
}

/// What a word or a phrase says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sense {
    pub concepts: Concepts,
    /// The concepts, with all that they imply.
    pub implied: Concepts,
    pub weight: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Concepts([u64; 4]);

impl Concepts {
    pub const CAPACITY: usize = 256;

    /// The set of the one concept with this place in the vocabulary.
    pub fn numbered(index: usize) -> Self {
        Self(std::array::from_fn(|word| {
            u64::from(word == index / 64) << (index % 64)
        }))
    }

    pub fn has(self, concept: Concept) -> bool {
        self.has_numbered(concept as usize)
    }

    pub fn has_numbered(self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// The places of its concepts in the vocabulary.
    pub fn numbers(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&bits| bits != 0)?;
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(word * 64 + bit)
        })
    }

    pub fn meets(self, other: Self) -> bool {
        let (a, b) = (self.0, other.0);
        a[0] & b[0] | a[1] & b[1] | a[2] & b[2] | a[3] & b[3] != 0
    }

    pub fn is_empty(self) -> bool {
        !self.meets(self)
    }
}

impl From<Concept> for Concepts {
    fn from(concept: Concept) -> Self {
        Self::numbered(concept as usize)
    }
}

impl BitAnd for Concepts {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Concepts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitOrAssign for Concepts {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
