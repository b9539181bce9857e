//! Animator controllers: their parameters, and the states that each leads to.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::file::{AssetError, read_text};
use super::yaml::{self, Node};

/// Unity's numbers for the types of parameters.
const TYPES: [(&str, &str); 4] = [("1", "Float"), ("3", "Int"), ("4", "Bool"), ("9", TRIGGER)];
pub const TRIGGER: &str = "Trigger";

/// The parameters by name.
#[derive(Debug, Default)]
pub struct Controller(pub BTreeMap<String, Parameter>);

#[derive(Debug)]
pub struct Parameter {
    /// As Unity's Animator window names it.
    pub ty: &'static str,
    /// The transitions that have it as a condition, but for muted ones.
    pub transitions: Vec<Transition>,
}

#[derive(Debug)]
pub struct Transition {
    /// `None` where it leads to an exit, or to a state machine that chooses its state by conditions.
    pub to: Option<State>,
    pub has_exit_time: bool,
    /// How far into its clip the state starts, from 0 to 1.
    pub offset: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// As `Animator.Play` takes it: `Base Layer.Attacks.Slam`.
    pub path: String,
    pub speed: f64,
    /// The parameter that multiplies its speed.
    pub multiplier: Option<String>,
    /// An empty state only clears its layer.
    pub has_motion: bool,
    /// A speed other than 1 that its blend tree gives a clip.
    pub blended_speed: Option<f64>,
}

pub fn read(path: &Path) -> Result<Controller, AssetError> {
    parse(&read_text(path, "give a path from the sheets folder, such as `../Assets/Ogre.controller`")?)
}

pub(super) fn parse(text: &str) -> Result<Controller, AssetError> {
    if text.contains("\nAnimatorOverrideController:") {
        let help = "name the controller that it overrides, which has the triggers and states";
        return Err(AssetError::new("is an override controller", help));
    }
    let mut graph = Graph { objects: objects(text), ..Graph::default() };
    for layer in yaml::entry(text, "m_AnimatorLayers")?.items() {
        graph.add_layer(layer.field("m_Name").text(), target(layer.field("m_StateMachine")))?;
    }

    let mut parameters = BTreeMap::new();
    for parameter in yaml::entry(text, "m_AnimatorParameters")?.items() {
        let ty = TYPES.iter().find(|it| it.0 == parameter.field("m_Type").text()).map_or("parameter", |it| it.1);
        parameters.insert(parameter.field("m_Name").text().to_owned(), Parameter { ty, transitions: Vec::new() });
    }
    for object in graph.transitions.iter().filter_map(|id| graph.objects.get(id.as_str())) {
        for condition in yaml::entry(object, "m_Conditions")?.items() {
            if let Some(parameter) = parameters.get_mut(condition.field("m_ConditionEvent").text())
                && !is_set(object, "m_Mute")
            {
                let has_exit_time = is_set(object, "m_HasExitTime");
                let offset = yaml::entry(object, "m_TransitionOffset").map_or(Ok(0.0), |it| it.number("Offset"))?;
                parameter.transitions.push(Transition { to: graph.destination(object)?, has_exit_time, offset });
            }
        }
    }
    Ok(Controller(parameters))
}

/// What the layers reach. Unity leaves deleted states and transitions in the file.
#[derive(Default)]
struct Graph<'a> {
    /// The text of each object that hasn't been visited, by its id.
    objects: HashMap<&'a str, &'a str>,
    states: HashMap<String, State>,
    /// The state in which each state machine starts, if that is always the same.
    entries: HashMap<String, String>,
    transitions: Vec<String>,
}

impl Graph<'_> {
    fn add_layer(&mut self, name: &str, machine: String) -> Result<(), AssetError> {
        let mut pending = vec![(machine, None)];
        while let Some((id, parent)) = pending.pop() {
            let Some(machine) = self.objects.remove(id.as_str()) else { continue };
            let path = match parent {
                Some(parent) => format!("{parent}.{}", yaml::entry(machine, "m_Name")?.text()),
                None => name.to_owned(),
            };
            for child in yaml::entry(machine, "m_ChildStates")?.items() {
                self.add_state(&path, target(child.field("m_State")))?;
            }
            for child in yaml::entry(machine, "m_ChildStateMachines")?.items() {
                pending.push((target(child.field("m_StateMachine")), Some(path.clone())));
            }
            let entries = yaml::entry(machine, "m_EntryTransitions")?;
            if entries.items().is_empty() {
                self.entries.insert(id, target(&yaml::entry(machine, "m_DefaultState")?));
            }
            let (any_state, exits) =
                (yaml::entry(machine, "m_AnyStateTransitions")?, yaml::entry(machine, "m_StateMachineTransitions")?);
            let exits = exits.items().iter().flat_map(|it| it.field("second").items());
            self.transitions.extend(entries.items().iter().chain(any_state.items()).chain(exits).map(target));
        }
        Ok(())
    }

    fn add_state(&mut self, parent: &str, id: String) -> Result<(), AssetError> {
        let Some(object) = self.objects.remove(id.as_str()) else { return Ok(()) };
        self.transitions.extend(yaml::entry(object, "m_Transitions")?.items().iter().map(target));
        let multiplier = is_set(object, "m_SpeedParameterActive").then(|| yaml::entry(object, "m_SpeedParameter"));
        let motion = yaml::entry(object, "m_Motion").unwrap_or(Node::Map(Vec::new()));
        let state = State {
            path: format!("{parent}.{}", yaml::entry(object, "m_Name")?.text()),
            speed: yaml::entry(object, "m_Speed")?.number("m_Speed")?,
            multiplier: multiplier.transpose()?.map(|name| name.text().to_owned()),
            has_motion: target(&motion) != "0",
            blended_speed: self.blended_speed(&motion)?,
        };
        self.states.insert(id, state);
        Ok(())
    }

    fn blended_speed(&mut self, motion: &Node) -> Result<Option<f64>, AssetError> {
        let in_this_file = |motion: &Node| motion.field("guid").text().is_empty().then(|| target(motion));
        let mut pending = Vec::from_iter(in_this_file(motion));
        while let Some(id) = pending.pop() {
            let Some(tree) = self.objects.remove(id.as_str()).filter(|it| it.contains("\nBlendTree:")) else {
                continue;
            };
            for child in yaml::entry(tree, "m_Childs")?.items() {
                let speed = child.field("m_TimeScale").number("m_TimeScale")?;
                if speed.abs() != 1.0 {
                    return Ok(Some(speed));
                }
                pending.extend(in_this_file(child.field("m_Motion")));
            }
        }
        Ok(None)
    }

    fn destination(&self, transition: &str) -> Result<Option<State>, AssetError> {
        let state = target(&yaml::entry(transition, "m_DstState")?);
        let machine = target(&yaml::entry(transition, "m_DstStateMachine")?);
        Ok(self.states.get(&state).or_else(|| self.states.get(self.entries.get(&machine)?)).cloned())
    }
}

/// Each starts with a line such as `--- !u!1102 &618121779164049201`.
fn objects(text: &str) -> HashMap<&str, &str> {
    let objects = text.split("\n--- !u!").skip(1);
    objects.filter_map(|object| Some((object.split_whitespace().nth(1)?.strip_prefix('&')?, object))).collect()
}

/// The id in `{fileID: 7}`.
fn target(reference: &Node) -> String {
    reference.field("fileID").text().to_owned()
}

/// Older files, and transitions from an entry, lack some switches.
fn is_set(object: &str, switch: &str) -> bool {
    yaml::entry(object, switch).is_ok_and(|it| it.text() == "1")
}
