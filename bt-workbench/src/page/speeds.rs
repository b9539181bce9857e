//! The speeds at which a monster can play an action.

use bt_rules::eval::{Values, evaluate};
use bt_rules::model::{Constant, Expr, Function};
use bt_rules::timing::Speed;

use crate::kind::MonsterKind;

const MOST_SPEEDS: usize = 16;

/// From the slowest, or `None` where `speed` follows a number that changes in the fight.
pub fn possible(kind: &MonsterKind, action: usize) -> Option<Vec<Speed>> {
    let Some(cell) = &kind.model.actions[action].speed else { return Some(vec![Speed::NORMAL]) };
    let factors = values(kind, &cell.value)?.into_iter().filter_map(Constant::number);
    let mut speeds = Vec::from_iter(factors.map(|factor| Speed::new(factor as f32)));
    speeds.sort_by_key(|speed| speed.percent());
    speeds.dedup();
    Some(speeds)
}

/// Every value that an expression can have, if each `if` goes either way.
fn values(kind: &MonsterKind, expr: &Expr) -> Option<Vec<Constant>> {
    let value = |expr: &Expr| evaluate(kind.model, expr, Values { stats: &kind.monster.stats, ..Values::default() });
    if let Some(known) = value(expr) {
        return Some(vec![known]);
    }
    let all: Vec<_> = match expr {
        Expr::Call(Function::If, _, parts) => [values(kind, &parts[1])?, values(kind, &parts[2])?].concat(),
        Expr::Call(function, ty, parts) if parts.len() == 1 => {
            let call = |part| value(&Expr::Call(*function, *ty, vec![Expr::Constant(part)]));
            values(kind, &parts[0])?.into_iter().map(call).collect::<Option<_>>()?
        }
        Expr::Binary(operator, ty, parts) => {
            let (left, right) = (values(kind, &parts[0])?, values(kind, &parts[1])?);
            let pairs = left.iter().flat_map(|&a| right.iter().map(move |&b| [a, b].map(Expr::Constant)));
            pairs.map(|pair| value(&Expr::Binary(*operator, *ty, pair.into()))).collect::<Option<_>>()?
        }
        _ => return None,
    };
    (all.len() <= MOST_SPEEDS).then_some(all)
}
