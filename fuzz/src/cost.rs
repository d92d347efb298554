//! Slowness as a fault. Time is the thread's own, so a busy machine raises no alarm.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use cpu_time::ThreadTime;
use libfuzzer_sys::Corpus;

use crate::targets::Target;

const MOST_FOR_AN_INPUT: Duration = Duration::from_secs(3);
/// Each is four times the last: linear work grows fourfold, and quadratic work sixteenfold.
const SIZES: [usize; 4] = [4 << 10, 16 << 10, 64 << 10, 256 << 10];
const MOST_GROWTH: u32 = 7;

fn timed(target: Target, input: &[u8]) -> (Corpus, Duration) {
    let start = ThreadTime::now();
    (target(input), start.elapsed())
}

pub fn check_time(target: Target, input: &[u8]) -> Corpus {
    let (worth, time) = timed(target, input);
    assert!(time < MOST_FOR_AN_INPUT, "the input took {time:?}");
    worth
}

/// A fuzzer's inputs are too short to show quadratic work, so a piece of this one is repeated, ever more often.
pub fn check_growth(target: Target, input: &[u8]) {
    let Some((before, piece, after)) = cut(input) else {
        return;
    };
    let mut times = Vec::new();
    for size in SIZES {
        let grown = [before, &piece.repeat(size / piece.len()), after].concat();
        let (_, time) = timed(target, &grown);
        // At the smaller sizes, fixed costs hide some of the growth.
        let most = if size < SIZES[2] { 5 } else { MOST_GROWTH };
        if times.last().is_some_and(|&last| time < last * most) {
            return;
        }
        times.push(time);
    }
    let (piece, at) = (String::from_utf8_lossy(piece), before.len());
    assert!(
        times.iter().all(|time| time.as_millis() < 250),
        "repeating {piece:?} at byte {at} to {SIZES:?} bytes took {times:?}"
    );
}

/// A piece of one to four tags, lines, words or bytes, chosen by the input's hash, and what is around it.
fn cut(input: &[u8]) -> Option<(&[u8], &[u8], &[u8])> {
    const EDGES: [&[u8]; 5] = [b"<", b"\n", b" ,;(", b"<\n ,;(\"'", b""];
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    let chance = hasher.finish() as usize;
    let marks = EDGES[(chance >> 40) % EDGES.len()];
    let is_edge = |&at: &usize| marks.is_empty() || marks.contains(&input[at]);
    let edges: Vec<usize> = (0..input.len())
        .filter(is_edge)
        .chain([input.len()])
        .collect();
    let first = chance % edges.len();
    let (start, end) = (edges[first], *edges.get(first + 1 + (chance >> 32) % 4)?);
    Some((&input[..start], &input[start..end], &input[end..]))
}
