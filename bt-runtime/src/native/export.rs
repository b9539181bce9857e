//! The list of C functions. They are a macro so that only a game that asks for them has their symbols.

/// Exports the C interface of a game, with the arguments of [`Library::new`](super::Library::new).
#[doc(hidden)]
#[macro_export]
macro_rules! __export_native {
    (game: $game:ty, leaves: $leaves:ty, hash: $hash:expr, members: $members:expr $(,)?) => {
        const _: () = {
            static __LIBRARY: $crate::native::Library<$game, $leaves> = $crate::native::Library::new($hash, $members);
            $crate::native::export!(functions);
        };
    };

    (functions) => {
        const _: () = {
            use ::core::ffi::c_char;
            use $crate::native::{FlatEvent, In, Length, Out, Text};

            #[unsafe(no_mangle)]
            extern "C" fn bt_last_error() -> *const c_char {
                $crate::native::last_error()
            }

            #[unsafe(no_mangle)]
            extern "C" fn bt_name(list: i32, number: i32) -> *const c_char {
                __LIBRARY.name(list, number)
            }

            $crate::native::export! {
                bt_find = find(list: i32, name: Text, number: Out<i32>);

                bt_world_open = open(abi: u32, hash: u64, seed: u64, world: Out<u64>);
                bt_world_destroy = destroy(world: u64);
                bt_world_use_threads = use_threads(world: u64, allowed: u8);
                bt_world_tick = tick(world: u64);
                bt_world_now = now(world: u64, now: Out<u64>);
                bt_world_events = events(world: u64, events: Out<FlatEvent>, capacity: Length, count: Out<usize>);
                bt_world_snapshot = snapshot(world: u64, bytes: Out<u8>, capacity: Length, count: Out<usize>);
                bt_world_restore = restore(world: u64, bytes: In<u8>, count: Length, on_change: i32);

                bt_world_reload = reload(world: u64, bytes: In<u8>, count: Length);
                bt_world_reload_report = reload_report(world: u64, text: Out<u8>, capacity: Length, count: Out<usize>);
                bt_world_start_recording = start_recording(world: u64, seconds: u32);
                bt_world_save_recording = save_recording(world: u64, bytes: Out<u8>, capacity: Length, count: Out<usize>);
                bt_world_stop_recording = stop_recording(world: u64);
                bt_agent_record = record(world: u64, agent: u64);
                bt_pool_record = record_all(world: u64, monster: i32);
                bt_agent_why = why(world: u64, agent: u64, text: Out<u8>, capacity: Length, count: Out<usize>);

                bt_agent_spawn = spawn(world: u64, monster: i32, agent: Out<u64>);
                bt_agent_despawn = despawn(world: u64, agent: u64);
                bt_agent_monster = monster(world: u64, agent: u64, monster: Out<i32>);
                bt_agent_join_pack = join_pack(world: u64, agent: u64, pack: u64);
                bt_agent_leave_pack = leave_pack(world: u64, agent: u64);
                bt_pool_agents = pool(world: u64, monster: i32, agents: Out<u64>, capacity: Length, count: Out<usize>);

                bt_wire_hello = hello(bytes: Out<u8>, capacity: Length, count: Out<usize>);
                bt_wire_check_hello = check_hello(bytes: In<u8>, count: Length);
                bt_world_hello = world_hello(world: u64, bytes: Out<u8>, capacity: Length, count: Out<usize>);
                bt_world_check_hello = world_check_hello(world: u64, bytes: In<u8>, count: Length, same_numbers: Out<u8>);
                bt_wire_tick = tick_message(world: u64, bytes: Out<u8>, capacity: Length, count: Out<usize>);
                bt_wire_scene = scene_message(world: u64, bytes: Out<u8>, capacity: Length, count: Out<usize>);
            }
            $crate::native::export!(i32: bt_agent_get_int bt_agent_set_int bt_pool_read_int bt_pool_write_int);
            $crate::native::export!(f32: bt_agent_get_float bt_agent_set_float bt_pool_read_float bt_pool_write_float);
            $crate::native::export!(u8: bt_agent_get_bool bt_agent_set_bool bt_pool_read_bool bt_pool_write_bool);
            $crate::native::export!(u64: bt_agent_get_id bt_agent_set_id bt_pool_read_id bt_pool_write_id);
        };
    };

    ($ty:ident: $get:ident $set:ident $read:ident $write:ident) => {
        $crate::native::export! {
            $get = get(world: u64, agent: u64, variable: i32, value: Out<$ty>);
            $set = set(world: u64, agent: u64, variable: i32, value: $ty);
            $read = read(world: u64, monster: i32, variable: i32, values: Out<$ty>, capacity: Length, count: Out<usize>);
            $write = write(world: u64, monster: i32, variable: i32, values: In<$ty>, count: Length);
        }
    };

    ($($symbol:ident = $method:ident($($argument:ident: $ty:ty),*);)+) => {
        $(
            #[unsafe(no_mangle)]
            extern "C" fn $symbol($($argument: $ty),*) -> i32 {
                $crate::native::answer(|| __LIBRARY.$method($($argument),*))
            }
        )+
    };
}
