//! Single entries of a Unity YAML file.
//!
//! Only the wanted entry goes to the parser. The rest can be a hundred megabytes of curves, and Unity fills it with
//! things that YAML forbids, such as repeated keys.

use yaml_rust2::parser::{Event, Parser};

use super::file::AssetError;

const MAX_DEPTH: usize = 32;

/// Scalars stay text, as they do in Unity: a clip may be called `01` or `null`.
pub enum Node {
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

static ABSENT: Node = Node::Text(String::new());

impl Node {
    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub fn items(&self) -> &[Node] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn field(&self, name: &str) -> &Node {
        let Self::Map(fields) = self else { return &ABSENT };
        fields.iter().find(|(key, _)| key.text() == name).map_or(&ABSENT, |(_, value)| value)
    }

    pub fn number(&self, name: &str) -> Result<f64, AssetError> {
        let number = self.text().parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| AssetError::damaged(format!("has `{}` for `{name}`, which is not a number", self.text())))
    }
}

/// The value of `key`, which the file must have exactly once.
pub fn entry(file: &str, key: &str) -> Result<Node, AssetError> {
    let label = format!("{key}:");
    let mut places = file.match_indices(&label).filter_map(|(at, _)| {
        let before = file[..at].trim_end_matches(' ');
        before.ends_with('\n').then_some((before.len(), at - before.len()))
    });
    let (start, indent) = places.next().ok_or_else(|| AssetError::damaged(format!("has no `{key}`")))?;
    if places.next().is_some() {
        return Err(AssetError::new(format!("has `{key}` twice"), "if a merge left a conflict in it, resolve that"));
    }
    let block = block(&file[start..], indent);
    let parsed = parse(&block).and_then(|node| match node {
        Node::Map(mut fields) if fields.len() == 1 => Ok(fields.remove(0).1),
        _ => Err("expected one value".to_owned()),
    });
    parsed.map_err(|why| AssetError::damaged(format!("has a `{key}` that is not valid YAML: {why}")))
}

/// The first line of `text`, and those that are nested in it.
fn block(text: &str, indent: usize) -> String {
    let mut block = String::new();
    for line in text.lines() {
        let content = line.trim_start_matches(' ');
        let depth = line.len() - content.len();
        let is_next_key = depth <= indent && content.starts_with(|c: char| c.is_alphabetic() || c == '_');
        if !block.is_empty() && (is_next_key || line.starts_with("---")) {
            break;
        }
        // Unity closes a string that ends with a line break in the first column, which YAML doesn't allow.
        if line == "'" {
            block.push_str(&" ".repeat(MAX_DEPTH));
        }
        block.push_str(line);
        block.push('\n');
    }
    block
}

fn parse(block: &str) -> Result<Node, String> {
    let mut parser = Parser::new_from_str(block);
    let mut open: Vec<Vec<Node>> = vec![Vec::new()];
    loop {
        let node = match parser.next_token().map_err(|error| error.info().to_owned())?.0 {
            Event::Scalar(text, ..) => Node::Text(text),
            Event::SequenceStart(..) | Event::MappingStart(..) if open.len() < MAX_DEPTH => {
                open.push(Vec::new());
                continue;
            }
            Event::SequenceStart(..) | Event::MappingStart(..) => return Err("it is nested too deeply".to_owned()),
            Event::SequenceEnd => Node::List(open.pop().unwrap_or_default()),
            Event::MappingEnd => {
                let mut nodes = open.pop().unwrap_or_default().into_iter();
                Node::Map(std::iter::from_fn(|| nodes.next().zip(nodes.next())).collect())
            }
            Event::Alias(_) => return Err("it has an alias".to_owned()),
            Event::StreamEnd => return open.into_iter().flatten().next().ok_or_else(|| "it is empty".to_owned()),
            _ => continue,
        };
        if let Some(siblings) = open.last_mut() {
            siblings.push(node);
        }
    }
}
