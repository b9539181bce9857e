//! What a server has before it has monsters: players and a map. Nothing here knows of behavior trees.

const PILLAR_RADIUS: f32 = 1.0;

pub struct Field {
    pub players: Vec<Player>,
    pub pillars: Vec<Point>,
}

impl Field {
    pub fn living(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.hp > 0)
    }

    pub fn nearest(&self, to: Point) -> Option<&Player> {
        self.living().min_by(|a, b| to.distance(a.at).total_cmp(&to.distance(b.at)))
    }

    /// Whether no pillar stands between two points.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        self.pillars.iter().all(|pillar| pillar.distance_to_segment(from, to) > PILLAR_RADIUS)
    }
}

pub struct Player {
    pub name: &'static str,
    pub at: Point,
    pub hp: i32,
}

impl Player {
    pub fn new(name: &'static str, at: Point) -> Self {
        Self { name, at, hp: 200 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// Without `hypot`, whose last bit differs between machines.
    pub fn distance(self, other: Self) -> f32 {
        let (x, y) = (other.x - self.x, other.y - self.y);
        (x * x + y * y).sqrt()
    }

    /// The point `step` along the way to `goal`, and never past it.
    pub fn towards(self, goal: Self, step: f32) -> Self {
        let share = (step / self.distance(goal)).min(1.0);
        Self::new(self.x + (goal.x - self.x) * share, self.y + (goal.y - self.y) * share)
    }

    fn distance_to_segment(self, from: Self, to: Self) -> f32 {
        let along = ((self.x - from.x) * (to.x - from.x) + (self.y - from.y) * (to.y - from.y)) / from.distance(to);
        self.distance(from.towards(to, along.max(0.0)))
    }
}
