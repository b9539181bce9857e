//! Random expressions and effects. Values stay small, so that conditions go both ways.

use crate::author::Author;

const COMPARISONS: &[&str] = &["<", "<=", ">", ">=", "=", "<>"];

impl Author {
    pub fn condition(&mut self) -> String {
        match self.rng.u32(..24) {
            0..=2 => format!("({} and {})", self.condition(), self.condition()),
            3..=4 => format!("({} or {})", self.condition(), self.condition()),
            5..=6 => format!("not ({})", self.condition()),
            7..=8 if !self.conditions.is_empty() => self.rng.choice(&self.conditions).unwrap().clone(),
            9 if self.one_in(2) => "Omen".into(),
            10..=11 if self.draws => self.pick(&["chance(30%)", "chance(heat / 8)", "(hit and chance(50%))"]),
            12..=14 => format!("{} {} {}", self.int(), self.pick(COMPARISONS), self.rng.i32(1..4)),
            15..=16 => format!("{} {} {}", self.float(), self.pick(&COMPARISONS[..4]), self.pick(&["reach", "2.25"])),
            17 => format!("mood {} {}", self.pick(&["=", "<>"]), self.pick(&["Glad", "Mad", "temper", "prev(mood)"])),
            18 => self.pick(&["level < prev(level)", "prev(angry)", "heat <> prev(heat)", "score > prev(score)"]),
            19 => self.pick(&["armored", "exposed", "(hit and not armored)", "late", "clock < 25"]),
            20 if self.one_in(2) => self.pick(&["target = none", "target <> rival", "pack_size() > 2"]),
            _ => self.pick(&["awake", "angry", "awake", "angry", "hit", "alarm", "bold"]),
        }
    }

    /// It reads no condition, as a `first_delay` may not read one in Rust.
    pub fn int(&mut self) -> String {
        match self.rng.u32(..16) {
            0 => format!("({} {} {})", self.int(), self.pick(&["+", "-", "*"]), self.int()),
            1 => format!("{}({}, {})", self.pick(&["min", "max", "mod"]), self.int(), self.int()),
            2 => format!("{}({})", self.pick(&["round", "floor"]), self.float()),
            3 => format!("if({}, {}, {})", self.pick(&["awake", "angry"]), self.int(), self.int()),
            4 => format!("abs(-{} + 2)", self.int()),
            5 if self.draws => format!("random(0, {})", self.pick(&["4", "level"])),
            _ => self.pick(&["level", "level", "count", "count", "tally", "blow", "score", "pace", "prev(count)"]),
        }
    }

    fn float(&mut self) -> String {
        match self.rng.u32(..12) {
            0 => format!("({} {} {})", self.float(), self.pick(&["+", "-", "*", "/"]), self.int()),
            1 => format!("{}({}, {})", self.pick(&["min", "max", "mod"]), self.float(), self.float()),
            2 => format!("({} * 75%)", self.float()),
            3 if self.draws => "random(0.5, 4)".into(),
            _ => self.pick(&["heat", "heat", "range", "range", "fear"]),
        }
    }

    /// Ticks, over stats.
    pub fn fixed_duration(&mut self) -> String {
        self.pick(&["0", "1", "2", "3", "5", "8", "13", "30", "1s", "120ms", "pace * 3", "pace + size", "pace - 1"])
    }

    pub fn duration(&mut self) -> String {
        if self.one_in(3) { format!("min({} * 3, 40)", self.int()) } else { self.fixed_duration() }
    }

    pub fn effects(&mut self) -> String {
        let length = self.rng.usize(1..=2);
        self.list(length, "; ", Self::statement)
    }

    /// None writes `urgent` or `calls`.
    fn statement(&mut self) -> String {
        match self.rng.u32(..40) {
            0 => "despawn".into(),
            1 => self.pick(&["reset all", "target = rival", "rival = target", "target = none", "clock = 0"]),
            2..=5 if !self.own_trees.is_empty() => format!("reset {}", self.rng.choice(&self.own_trees).unwrap()),
            6..=12 => format!("{} = {}", self.pick(&["awake", "angry", "angry", "hit", "alarm"]), self.condition()),
            13..=19 => format!("{} = mod({} + 1, 5)", self.pick(&["count", "tally", "blow", "score"]), self.int()),
            20..=23 => format!("{} = mod({} + 0.75, 5)", self.pick(&["heat", "range", "fear"]), self.float()),
            24..=26 => format!("mood = {}", self.pick(&["Glad", "Sad", "Mad", "temper"])),
            27..=30 => self.pick(&["heat += 0.125", "range -= reach / 8", "fear += 0.1", "fear -= 0.3"]),
            31..=34 => self.pick(&["angry = true", "angry = false", "alarm = true", "count = 0"]),
            _ => format!("{} {}", self.pick(&["count", "tally", "score"]), self.pick(&["+= 1", "-= 1", "+= pace"])),
        }
    }
}
