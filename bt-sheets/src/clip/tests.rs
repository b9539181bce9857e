//! Clips in the shapes that Unity saves.

use std::fs;

use super::*;

fn anim(rate: &str, start: &str, stop: &str, events: &[(&str, &str)]) -> String {
    let event = |(time, name): &(&str, &str)| {
        format!("\n  - time: {time}\n    functionName: {name}\n    data: \n    objectReferenceParameter: {{fileID: 0}}")
    };
    let events = if events.is_empty() { " []".to_owned() } else { events.iter().map(event).collect() };
    format!(
        "%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!74 &7400000
AnimationClip:
  m_Name: Slam
  m_FloatCurves:
  - path: [unclosed: m_StopTime: 9
    path: twice
  m_SampleRate: {rate}
  m_AnimationClipSettings:
    m_StartTime: {start}
    m_StopTime: {stop}
    m_LoopTime: 0
  m_Events:{events}
"
    )
}

const MODEL: &str = r#"fileFormatVersion: 2
ModelImporter:
  animations:
    animationImportWarnings: 'Two bones have one name.

'
    clipAnimations:
    - name: 01
      firstFrame: 0
      lastFrame: 29.999998
      events: []
    - name: "\uB0B4\uB824\uCC0D\uAE30"
      firstFrame: 101
      lastFrame: 141
      events:
      - time: .2607143
        functionName: Hit
        data: 'left

'
      - time: 1.0000001
        functionName: End
      maskSource: {fileID: 31900000, guid: 00000000000000000000000000000001,
        type: 2}
    isReadable: 0
"#;

fn read_saved(file: &str, contents: impl AsRef<[u8]>, cell: &str) -> Result<Clip, AssetError> {
    let sheets = tempfile::tempdir().unwrap();
    let path = sheets.path().join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, contents).unwrap();
    load(sheets.path(), cell, 1)
}

fn animation(text: &str) -> Result<Clip, AssetError> {
    super::animation(text, 1)
}

fn model(text: &str, name: Option<&str>) -> Result<Clip, AssetError> {
    super::model(text, name, 1)
}

fn clip(frames: u32, fps: Option<f64>, marks: &[(&str, u32)]) -> Result<Clip, AssetError> {
    let marks_at_end = marks.iter().filter(|(name, _)| *name == "End").count();
    let marks = marks.iter().map(|&(name, frame)| (name.to_owned(), frame)).collect();
    Ok(Clip { frames, fps, marks, marks_at_end, warnings: Vec::new() })
}

#[test]
fn seconds_are_rounded_to_frames() {
    assert_eq!(animation(&anim("12", "0", "0.33333334", &[])), clip(4, Some(12.0), &[]));
    assert_eq!(animation(&anim("60", "0", ".5833333", &[(".4", "Hit")])), clip(35, Some(60.0), &[("Hit", 24)]));
    assert_eq!(animation(&anim("10", "1", "3", &[("1.5", "Hit")])), clip(20, Some(10.0), &[("Hit", 5)]));
}

#[test]
fn marks_are_sorted_named_and_inside_the_clip() {
    let events = [("1", "End"), ("0.5", ""), ("0", "null")];
    assert_eq!(animation(&anim("30", "0", "1", &events)), clip(30, Some(30.0), &[("null", 0), ("End", 29)]));
}

#[test]
fn windows_paths_and_line_ends_work() {
    let saved = format!("\u{feff}{}", anim("30", "0", "1", &[("0.5", "Hit")]).replace('\n', "\r\n"));
    assert_eq!(read_saved("C#/오거.ANIM", saved, r"C#\오거.ANIM"), clip(30, Some(30.0), &[("Hit", 15)]));
}

#[test]
fn a_models_events_are_fractions_of_their_clip() {
    for cell in ["C#/Ogre.fbx#내려찍기", r"C#\Ogre.fbx.meta # 내려찍기"] {
        assert_eq!(read_saved("C#/Ogre.fbx.meta", MODEL, cell), clip(40, None, &[("Hit.left", 10), ("End", 39)]));
        assert_eq!(file(Path::new("sheets"), cell), Path::new("sheets/C#/Ogre.fbx.meta"));
    }
    assert_eq!(model(MODEL, Some("01")), clip(30, None, &[]));
}

#[test]
fn each_fault_is_named() {
    let sound = anim("30", "0", "1", &[]);
    let faults = [
        (read_saved("a.anim", &sound, "b.anim"), "`b.anim` can't be read"),
        (read_saved("a.anim", [0, 0xff], "a.anim"), "Force Text"),
        (animation("version https://git-lfs.github.com/spec/v1\n"), "has no `m_SampleRate`"),
        (animation(&anim("30", "0", "1\n=======\n    m_StopTime: 2", &[])), "merge"),
        (animation(&anim("0", "0", "1", &[])), "sample rate of 0"),
        (animation(&anim("30", "0", "Infinity", &[])), "not a number"),
        (animation(&anim("30", "2", "1", &[])), "-30 frames long"),
        (animation(&anim("30", "0", "1", &[("2", "Hit")])), "`Hit` on frame 60, outside its 30 frames"),
        (animation(&anim("30", "0", "0", &[("0", "Hit")])), "outside its 0 frames"),
        (animation(&sound.replace(" []", &format!("\n  {}x", "- ".repeat(5000)))), "nested too deeply"),
        (model(MODEL, Some("내려찍가")), "did you mean `내려찍기`?"),
        (model(MODEL, None), "one of: 01, 내려찍기"),
        (model("ModelImporter:\n  clipAnimations: []\n", Some("Slam")), "lists no clips"),
    ];
    for (result, expected) in faults {
        let AssetError { message, help } = result.unwrap_err();
        assert!(message.contains(expected) || help.contains(expected), "{message}; {help}");
    }
}

#[test]
fn a_truncated_file_never_gives_another_length() {
    let whole = anim("30", "0", "1.25", &[("0.5", "Hit")]);
    for end in 0..whole.len() {
        assert!(animation(&whole[..end]).ok().is_none_or(|clip| clip.frames == 38), "{}", &whole[..end]);
    }
}
