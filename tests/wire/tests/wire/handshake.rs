//! Another shape is refused, and other numbers are not.

use std::fs;
use std::path::Path;

use bt_runtime::wire::{self, Error, Numbers, Record};
use bt_runtime::{AgentId, Event, EventKind, Roster};
use support::probe::hex;
use wire_tests::{Action, Game, Monster};

use crate::session::{check, hello, message, package, play};

fn altered(at: usize) -> Vec<u8> {
    let mut hello = wire::hello::<Game>();
    hello[at] ^= 3;
    hello
}

#[test]
fn the_server_tells_shape_from_numbers() {
    let (ours, patched) = (wire::hello::<Game>(), wire::hello_with::<Game>(7));
    assert_eq!(wire::check_hello_with::<Game>(&patched, 7), Ok(Numbers::Same));
    assert_eq!(wire::check_hello_with::<Game>(&ours, 7), Ok(Numbers::Different(Game::CLIENT_HASH)));
    assert_eq!(wire::check_hello::<Game>(&patched), Ok(()));
    assert_eq!(wire::check_hello::<Game>(&altered(0)), Err(Error::Version(1)));
    assert!(matches!(wire::check_hello::<Game>(&altered(2)), Err(Error::StaleTables(_))));
    assert!((0..ours.len()).all(|end| wire::check_hello::<Game>(&ours[..end]) == Err(Error::Malformed)));
}

#[test]
fn so_does_the_client() {
    check(
        "handshake",
        [
            ("hello".into(), &format!("hello {}; ok", hello())),
            (hex(&wire::hello_with::<Game>(7)), "numbers 7; ok"),
            (hex(&altered(2)), "StaleTables"),
            (hex(&altered(0)), "Version"),
            (hello()[..20].to_owned(), "Malformed"),
        ],
    );
}

#[test]
fn a_client_takes_new_numbers_in_mid_fight() {
    let fetched = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fetched");
    fs::create_dir_all(&fetched).unwrap();
    for file in ["Monsters.json", "Actions.json"] {
        let json = fs::read_to_string(package().join("Resources/BtTables").join(file)).unwrap();
        let (head, tail) = json.split_once("\"hash\": \"").unwrap();
        fs::write(fetched.join(file), format!("{head}\"hash\": \"{:016x}{}", 1, tail[16..].replace("900", "950")))
            .unwrap();
    }
    let load = format!("load={}", fetched.display());
    let Some(greeting) = play("fetched", &[format!("{load} hello")]) else { return };
    let hash = u64::from_str_radix(&greeting[0][26..42], 16).unwrap().swap_bytes();

    let (agent, action) = (AgentId::from_bits(1), Action::Sweep);
    let event = |kind| Record::<Game>::from(Event::new(agent, kind));
    let [start, news, done] = [
        message(0, [Record::Enter { agent, monster: Monster::Ogre }, event(EventKind::Start { action })]),
        message(9, [Record::<Game>::Numbers { hash }]),
        message(60, [Record::Numbers { hash }, event(EventKind::Done { action, frame: 60 })]),
    ]
    .map(|it| hex(&it));
    let outcome =
        play("patched", &[format!("{} {start} {news} stats {load} stats {done}", hello())]).unwrap().remove(0);
    let expected = format!("play Sweep 0/60; numbers {hash:x}; Ogre 900; Ogre 950; done Sweep 60/60; ok");
    assert!(outcome.ends_with(&expected), "{outcome}");
}
