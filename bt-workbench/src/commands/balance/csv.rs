//! Balance for a spreadsheet.

use std::io::{self, Write};

use crate::balance::{Balance, Share, Spread};
use crate::table::{inert, write_csv};

const HEADINGS: &str = "monster,kind,name,cell,starts,share_of_starts,ticks,share_of_time,cancels,cancel_frames,at_once,mean,deviation,min,max";

pub fn write(results: &[(String, Balance)], out: &mut dyn Write) -> io::Result<()> {
    let mut rows = Vec::new();
    for (monster, balance) in results {
        for (kind, shares) in balance.shares() {
            for Share { name, at, usage, of_starts, of_time } in shares {
                // A spreadsheet would read `12:30` as a time.
                let frames = Vec::from_iter(usage.cancels.iter().map(|(frame, count)| format!("{frame} x{count}")));
                let numbers = [
                    usage.starts.to_string(),
                    format!("{of_starts:.4}"),
                    usage.ticks.to_string(),
                    format!("{of_time:.4}"),
                    usage.cancels.values().sum::<u64>().to_string(),
                    frames.join("; "),
                    usage.at_once.to_string(),
                ];
                rows.push([&[monster, kind, name, at].map(inert)[..], &numbers].concat());
            }
        }
        for (name, Spread { mean, deviation, min, max }) in balance.spreads() {
            let (texts, unused) = ([monster, "figure", &name].map(inert), [const { String::new() }; 8]);
            rows.push([&texts[..], &unused, &[mean, deviation, min, max].map(|it| format!("{it:.4}"))].concat());
        }
    }
    write_csv(&Vec::from_iter(HEADINGS.split(',')), rows, out)
}
