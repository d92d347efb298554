use std::time::Instant;

use super::{PANCHI, SHER_BAKAR, far_off, game, moves};
use crate::game::{Outcome, Turn};
use crate::play::{Player, Playouts, Replay, Simulation, Strength};

fn choice(
    file: &str,
    switches: &[&str],
    played: &str,
    player: Player,
    deadline: Instant,
) -> String {
    let game = game(file, switches);
    let mut replay = Replay::new(&game, 0);
    replay.follow(&moves(played)).unwrap();
    replay.play_computer(player, deadline).unwrap();
    replay.tokens().pop().unwrap()
}

#[test]
fn search_finds_the_one_move_that_wins() {
    let set_up = [
        "hunter-start=['a1','e5']",
        "prey=11",
        "prey-start=['b1','a2','b2','c1','a3','d5','e4','d4','c5','e3','c4']",
        "start-stacks=[]",
        "smallest-stack=[]",
    ];
    assert_eq!(
        choice(SHER_BAKAR, &set_up, "", Strength::Weak.into(), far_off()),
        "c4-c3"
    );
}

#[test]
fn search_weighs_the_throws_and_takes_the_threatened_piece_to_safety() {
    // Black waits on the safe f1, four steps behind Red's f5. Red's 1 can move a1 on, or reach the safe f6.
    let switches = ["extra-throws=[]", "pieces=2"];
    let played = "t1 hand-a1 t1 hand-k1 t5 a1-f1 t0 pass t1 hand-a1 t0 pass t4 f1-f5 t5 k1-f1 t1";
    assert_eq!(
        choice(
            PANCHI,
            &switches,
            played,
            Player::Search { nodes: 3000 },
            far_off()
        ),
        "f5-f6"
    );
}

#[test]
fn search_answers_though_its_time_was_up_before_it_began() {
    let game = game(SHER_BAKAR, &[]);
    let mut replay = Replay::new(&game, 0);
    replay
        .play_computer(Player::Search { nodes: u32::MAX }, Instant::now())
        .unwrap();
    assert_eq!(replay.turn(), Turn::Choice(0));
}

#[test]
fn search_beats_random_play_at_panchi_from_either_seat() {
    let any = game(PANCHI, &[]);
    let won = (0..20).filter(|&index| {
        let (side, mut players) = (index % 2, [Player::Random; 2]);
        players[usize::from(side)] = Strength::Weak.into();
        Playouts::new(&any).play(&players, 1, index.into()).outcome == Outcome::Win(side)
    });
    assert!(won.count() >= 16);
}

#[test]
fn a_simulation_repeats_on_any_number_of_threads_and_changes_with_its_seed() {
    let any = game(SHER_BAKAR, &[]);
    for (players, games) in [
        ([Player::Random; 2], 700),
        ([Player::Search { nodes: 40 }, Player::Random], 9),
    ] {
        let run = |threads, seed| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| {
                Simulation {
                    players: &players,
                    games,
                    seed,
                }
                .run(&any, &|_| ())
            })
        };
        let tally = run(1, 5);
        assert_eq!(
            tally.wins.iter().sum::<u64>() + tally.draws + tally.unfinished,
            games
        );
        assert_eq!(tally, run(3, 5));
        assert_ne!(tally, run(1, 6));
    }
}

#[test]
fn a_player_reads_back_from_its_name() {
    for player in Strength::ALL
        .map(Player::from)
        .into_iter()
        .chain([Player::Random])
    {
        assert_eq!(player.to_string().parse(), Ok(player));
    }
    assert!("search:0".parse::<Player>().is_err());
}
