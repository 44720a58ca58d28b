//! Messages for programs. Each format gives one line for each input that has something to report.

use serde_json::{Value, json};

use super::Level;
use super::record::{Place, Record};

/// An array in the layout of GCC's `-fdiagnostics-format=json`, which editors know.
pub(super) fn render_json(records: &[Record]) -> String {
    format!("{}\n", records.iter().map(gcc_diagnostic).collect::<Value>())
}

fn gcc_diagnostic(record: &Record) -> Value {
    let location = |place: &Place| {
        let point = |column: u32| json!({ "file": place.file, "line": place.line, "column": column });
        json!({ "caret": point(place.column), "finish": point((place.end_column - 1).max(place.column)) })
    };
    let help = record.help.iter().map(|text| gcc_diagnostic(&Record::plain(Level::Note, text.clone())));
    let mut value = json!({
        "kind": severity(record.level),
        "message": record.text,
        "locations": record.place.iter().map(location).collect::<Value>(),
        "children": record.notes.iter().map(gcc_diagnostic).chain(help).collect::<Value>(),
    });
    if let Some(name) = record.name {
        value["option"] = format!("-W{name}").into();
    }
    value
}

/// A SARIF 2.1.0 log.
pub(super) fn render_sarif(records: &[Record]) -> String {
    let run = json!({
        "tool": { "driver": { "name": "rflang", "version": options::VERSION } },
        "columnKind": "unicodeCodePoints",
        "results": records.iter().map(sarif_result).collect::<Value>(),
    });
    format!("{}\n", json!({ "version": "2.1.0", "runs": [run] }))
}

fn sarif_result(record: &Record) -> Value {
    let related = record.notes.iter().enumerate().map(|(id, note)| {
        let mut location = note.place.as_ref().map_or(json!({}), sarif_location);
        location["id"] = id.into();
        location["message"] = json!({ "text": note.text });
        location
    });
    let lines: Vec<&str> = [&record.text].into_iter().chain(&record.help).map(String::as_str).collect();
    json!({
        "ruleId": record.name.unwrap_or(severity(record.level)),
        "level": severity(record.level),
        "message": { "text": lines.join("\n") },
        "locations": record.place.iter().map(sarif_location).collect::<Value>(),
        "relatedLocations": related.collect::<Value>(),
    })
}

fn sarif_location(place: &Place) -> Value {
    let region = json!({ "startLine": place.line, "startColumn": place.column, "endColumn": place.end_column });
    json!({ "physicalLocation": { "artifactLocation": { "uri": uri(&place.file) }, "region": region } })
}

fn uri(path: &str) -> String {
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    format!("{scheme}{}", path.bytes().map(escape).collect::<String>())
}

fn severity(level: Level) -> &'static str {
    match level {
        Level::Error => "error",
        Level::Warning | Level::Portability => "warning",
        Level::Remark | Level::Note => "note",
    }
}
