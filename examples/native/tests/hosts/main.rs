//! Rust, C++ and C# play the same fight, and have the same events.

mod fight;

use std::collections::HashSet;

use fight::fight;
use support::dotnet::Dotnet;
use support::{linking, output};

const SEEDS: [u64; 4] = [0, 1, 7, u64::MAX];

#[test]
fn the_fight_is_worth_comparing() {
    let events = fight(7, 3);
    for line in
        ["Ogre done Chase", "Ogre start Roar", "Ogre cancel", "Ogre despawn", "Wolf1 start Howl", "Wolf3 despawn"]
    {
        assert!(events.contains(line), "no `{line}` in\n{events}");
    }
    assert!(HashSet::from(SEEDS.map(|seed| fight(seed, 0))).len() > 1, "the seed changes nothing");
}

#[test]
fn cpp_has_the_events_of_rust() {
    let Some(mut gxx) = linking::compiler("g++", "cpp_has_the_events_of_rust") else { return };
    let server = linking::link(gxx.args(["-std=c++17", "server/main.cpp"]), "server");
    for (seed, wolves) in SEEDS.into_iter().flat_map(|seed| [(seed, 0), (seed, 3)]) {
        let events = output(linking::run(&server).args([seed.to_string(), wolves.to_string()]));
        assert_eq!(events.replace('\r', ""), fight(seed, wolves));
    }
}

#[test]
fn csharp_has_the_events_of_rust() {
    let Some(dotnet) = Dotnet::find("csharp_has_the_events_of_rust") else { return };
    let offline = dotnet.build("offline/Offline.csproj".as_ref());
    for seed in SEEDS {
        let events = output(linking::with_library(&mut dotnet.run(&offline)).arg(seed.to_string()));
        assert_eq!(events.replace('\r', ""), fight(seed, 0));
    }
}
