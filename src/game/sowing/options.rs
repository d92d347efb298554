//! The values of the rules, in the forms that the engine reads. `rules/sowing.toml` says what each means.

use super::holes::{Counts, Hole, Holes};
use super::layout::MAX_SIDES;
use crate::game::Side;

choices! {
    Opening: None | Shift | TwoHoles | GatherRow | PilePairs | Circuit | FreeRelay;
    Reply: None | Own | Copy;
    Direction: Anticlockwise | Clockwise | Either | ByHalf | AlongTrack;
    Sequel: TurnEnds | MoveAgain | NextHole;
    Relay: None | LastHole | NextHole;
    Feeding: None | WhenStarved | Always;
    Ground: Either | Opponent | Own;
    Chain: None | OneBack | Backwards | Forwards;
    Captor: Owner | Sower | SowerAtHome;
    Across: None | EmptyHole | OccupiedHole | MoveEnd | EmptyFarHole;
    Column: InnerFirst | Any | BothOccupied | InnerOnly;
    Following: None | BeyondGap | OppositeGap | AfterEmpty;
    NoMove: Ends | Pass | PassUnlessEmpty | AnyEmpty;
    Remainder: OwnSide | LastCaptor | Uncounted;
    Rounds: One | WinHoles | CloseHoles;
}

pub struct StartRules {
    /// What each hole starts with.
    pub counters: Vec<u8>,
    pub reserve: u8,
    pub first: Side,
    pub opening: Opening,
    /// As South plays them.
    pub listed: Vec<ListedMove>,
    /// By side. Empty where any will do.
    pub holes: [Holes; MAX_SIDES],
    pub reply: Reply,
    pub captures: bool,
    pub each_hole_first: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct ListedMove {
    pub from: Hole,
    pub into: Vec<Hole>,
}

pub struct MovementRules {
    /// By way, the holes that may be sown that way.
    pub ways: [Holes; 2],
    /// The track is not round, so its ways are not called by the clock.
    pub along_track: bool,
    pub leave_one: bool,
    /// The counts from which no move starts, 0 among them.
    pub barred: Counts,
    pub single_counters: bool,
    pub skip_origin: bool,
    pub skipped: Counts,
    pub store_ending: Sequel,
    pub relay: Relay,
    pub feeding: Feeding,
}

pub struct CountRules {
    pub counts: Counts,
    pub next_hole: bool,
    pub ground: Ground,
    pub chain: Chain,
    pub first: Vec<u8>,
    pub first_shared: bool,
    pub grand_slam: bool,
    pub passing: Counts,
    pub passing_captor: Captor,
    pub passing_at_end: bool,
    pub claims: Counts,
    /// By side. Empty where the opponent's holes are meant.
    pub claim_holes: [Holes; MAX_SIDES],
    pub take_two: bool,
}

pub struct CaptureRules {
    pub across: Across,
    pub from_outer_row: bool,
    pub column: Column,
    pub counts: Counts,
    pub sweep: bool,
    pub claims: Counts,
    pub take_last: bool,
    pub extra_holes: u8,
    pub following: Following,
    pub resown: bool,
    pub sequel: Sequel,
}

pub struct EndRules {
    pub no_move: NoMove,
    pub few_left: u8,
    pub remainder: Remainder,
    pub most_wins: bool,
    pub saving_store: u8,
    pub rounds: Rounds,
    pub loser_begins: bool,
    pub round_limit: u8,
    pub relay_limit: u16,
    pub play_on_after_limit: bool,
    pub idle_limit: u16,
    pub action_limit: u32,
}
