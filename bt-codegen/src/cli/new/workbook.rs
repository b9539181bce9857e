//! Behavior tables as a workbook that is pleasant and safe to type in.

use rust_xlsxwriter::{
    DataValidation, DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError,
};

const HEADER_ROWS: u32 = 2;
const LAST_ROW: u32 = 1_048_575;

/// Columns of plain numbers. All others are text, or Excel would make a date of `5-7` and a formula of `-hp`.
const NUMBER_COLUMNS: &str = "depth fps frames min_frames no_repeat priority uses";
const NUMBER_TYPES: &str = "int float";

const NODES: &str = "Action Condition Subtree Wait Set Sequence Selector RandomSelector RandomSequence \
    ReactiveSequence ReactiveSelector Dynamic Parallel Invert ForceSuccess ForceFailure Repeat Retry Timeout Cooldown Forced";

/// Makes a tab of each named CSV text, which starts with a header and a row of descriptions.
pub fn from_csv(tables: &[(&str, &str)]) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut workbook = Workbook::new();
    // A fixed date keeps the file the same from run to run.
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    for (name, text) in tables {
        let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        let rows = reader.into_records().collect::<Result<Vec<_>, _>>()?;
        let tab = workbook.add_worksheet().set_name(*name)?.set_freeze_panes(HEADER_ROWS, 1)?;
        tab.set_row_height(0, 22)?.set_row_height(1, 54)?.set_landscape().set_print_fit_to_pages(1, 0);
        for column in 0..rows[0].len() {
            write_column(tab, column.try_into()?, &rows.iter().map(|row| &row[column]).collect::<Vec<_>>())?;
        }
    }
    Ok(workbook.save_to_buffer()?)
}

fn write_column(tab: &mut Worksheet, column: u16, cells: &[&str]) -> Result<(), XlsxError> {
    let [header, description, data @ ..] = cells else { return Ok(()) };
    let mut parts = header.split(':').map(str::trim);
    let (name, type_name) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let numeric = NUMBER_COLUMNS.split(' ').any(|it| it == name) || NUMBER_TYPES.split(' ').any(|it| it == type_name);

    let align = if numeric { FormatAlign::Center } else { FormatAlign::Left };
    let format = Format::new().set_align(align).set_num_format(if numeric { "General" } else { "@" });
    let widest = data.iter().chain([header]).map(|cell| cell.chars().count()).max().unwrap_or(0);
    tab.set_column_format(column, &format)?.set_column_width(column, widest.clamp(13, 60) as f64 + 3.0)?;
    tab.write_with_format(0, column, *header, &header_format().set_align(align))?;
    tab.write_with_format(1, column, *description, &description_format().set_align(align))?;
    for (row, cell) in (HEADER_ROWS..).zip(data) {
        match cell.parse::<f64>() {
            Ok(number) if numeric => tab.write_with_format(row, column, number, &format)?,
            _ => tab.write_with_format(row, column, *cell, &format)?,
        };
    }
    if let Some(choices) = drop_down(name)? {
        tab.add_data_validation(HEADER_ROWS, column, LAST_ROW, column, &choices)?;
    }
    Ok(())
}

fn drop_down(column: &str) -> Result<Option<DataValidation>, XlsxError> {
    let list = |choices: &str| DataValidation::new().allow_list_strings(&choices.split(' ').collect::<Vec<_>>());
    Ok(Some(match column {
        "interrupt" => list("yes buffered forced never")?,
        "scope" => list("agent signal group")?,
        "node" => list(NODES)?,
        "code" | "sync" => list("TRUE FALSE")?,
        // `Enum<X>` is a type too, so other text must be let in.
        "type" => list("int float bool id")?.show_error_message(false),
        _ => return Ok(None),
    }))
}

fn header_format() -> Format {
    let format = heading().set_bold().set_align(FormatAlign::VerticalCenter);
    format.set_font_color(0xFF_FF_FF).set_background_color(0x26_3B_5E)
}

fn description_format() -> Format {
    let format = heading().set_text_wrap().set_align(FormatAlign::Top).set_font_size(9);
    format.set_font_color(0x44_50_63).set_background_color(0xE8_ED_F5)
}

fn heading() -> Format {
    Format::new().set_num_format("@").set_border(FormatBorder::Thin).set_border_color(0xB8_C2_D4)
}
