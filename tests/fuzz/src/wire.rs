//! Any bytes are refused, or are a message that reads the same once written again.

use bt_runtime::wire;

use crate::game::Game;

pub fn read(bytes: &[u8]) {
    assert_eq!(wire::check_hello::<Game>(bytes).is_ok(), bytes == wire::hello::<Game>());
    let Ok((tick, records)) = wire::read_tick::<Game>(bytes) else { return };
    let mut written = Vec::new();
    wire::write_tick::<Game>(tick, records.iter().copied(), &mut written);
    assert!(written.len() <= bytes.len());
    assert_eq!(wire::read_tick(&written), Ok((tick, records)));
}
