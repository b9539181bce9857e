//! Random rows of `Actions`.

use crate::author::Author;

impl Author {
    /// The name of a new action, of an earlier one, or of a slot.
    pub fn action(&mut self) -> String {
        if self.one_in(12) {
            return self.pick(&["attack", "special"]);
        }
        if self.one_in(3) {
            return self.earlier_action();
        }
        let length = match self.rng.u32(..12) {
            0..=1 => None,
            2 => Some(0),
            3..=4 => Some(self.rng.u32(15..60)),
            _ => Some(self.rng.u32(1..12)),
        };
        let span = length.unwrap_or(12);
        let fps = if span > 3 { self.seldom(5, |it| it.pick(&["12", "15", "24", "60"])) } else { String::new() };
        let frames = length.map_or_else(String::new, |length| match self.one_in(4) {
            true => format!("{length} + (pace - 1) * 2"),
            false => length.to_string(),
        });
        let row = [
            self.name("Act"),
            frames,
            self.seldom(2, |it| match it.rng.u32(..=span) {
                frames if it.one_in(4) => format!("min({frames}, pace * 2)"),
                frames => frames.to_string(),
            }),
            if span > 3 { self.seldom(4, |it| it.windows(length)) } else { String::new() },
            self.seldom(
                if length.is_none() { 1 } else { 6 },
                |it| if it.one_in(4) { "".into() } else { it.condition() },
            ),
            self.seldom(8, Self::condition),
            self.seldom(4, Self::effects),
            self.seldom(5, Self::effects),
            self.seldom(4, Self::effects),
            self.seldom(3, Self::effects),
            if span > 0 { self.seldom(3, |it| it.marks(span)) } else { String::new() },
            fps,
            String::new(),
            self.seldom(4, |it| it.pick(&["HASTE", "0.4", "if(angry, 2.5, 1)", "heat / 2 + 0.3", "pace"])),
            if span > 3 { self.seldom(3, |it| it.flags(span)) } else { String::new() },
        ];
        self.add_action(row)
    }

    pub fn earlier_action(&mut self) -> String {
        self.rng.choice(&self.actions).unwrap().clone()
    }

    pub fn rust_action(&mut self) {
        let row = [
            "Cast",
            "9",
            "2",
            "",
            "mood = Mad",
            "hit",
            "",
            "tally += 1",
            "",
            "count = 0",
            "hit@1",
            "",
            "TRUE",
            "size",
            "armored@2..5, exposed@6..",
        ];
        self.add_action(row.map(String::from));
    }

    fn add_action(&mut self, row: [String; 15]) -> String {
        let name = row[0].clone();
        self.rows.actions.push(row);
        self.actions.push(name.clone());
        name
    }

    /// Each is four frames long or open, so that no `fps` rounds it away.
    fn windows(&mut self, length: Option<u32>) -> String {
        let first = self.rng.u32(..=length.unwrap_or(12) - 4);
        match length {
            Some(length) if first + 6 >= length || self.one_in(3) => format!("{first}..{}", first + 3),
            _ if self.one_in(2) => format!("{first}.."),
            _ => format!("{first}..{}, {}..", first + 3, first + 6),
        }
    }

    fn flags(&mut self, span: u32) -> String {
        let first = self.rng.u32(..=span - 4);
        self.pick(&["armored", &format!("exposed@{first}.."), &format!("armored@{first}..{}, exposed", first + 3)])
    }

    fn marks(&mut self, span: u32) -> String {
        let names = &["hit", "sound", "dust"][self.rng.usize(..3)..];
        names.iter().map(|name| format!("{name}@{}", self.rng.u32(..span))).collect::<Vec<_>>().join(", ")
    }
}
