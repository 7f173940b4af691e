//! The measures that have a bar, as an SVG bar chart.

use super::comparison::Row;

const LEFT: f64 = 310.0;
/// The width of a ratio of 1.
const UNIT: f64 = 280.0;
const ROW_HEIGHT: usize = 30;

pub fn svg(rows: &[Row]) -> String {
    let rows: Vec<_> = rows.iter().filter_map(|row| Some((row, row.bar?))).collect();
    let (bottom, even) = (40 + rows.len() * ROW_HEIGHT, LEFT + UNIT);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="780" height="{}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="#fff"/>
<text x="12" y="22" font-weight="bold">Ours divided by theirs. Shorter is better, and the black mark is the bar.</text>
<path d="M{even} 34V{bottom}" stroke="#888" stroke-dasharray="4"/>
<text x="{even}" y="{}" text-anchor="middle" fill="#555">equal</text>
"##,
        bottom + 24,
        bottom + 15,
    );
    for ((row, bar), top) in rows.into_iter().zip((40..).step_by(ROW_HEIGHT)) {
        let (measure, ratio, baseline) = (&row.measure, row.ratio(), top + 15);
        let (width, mark, label) =
            (ratio * UNIT, LEFT + bar * UNIT, LEFT + ratio.max(bar) * UNIT + 8.0);
        svg += &format!(
            r##"<text x="12" y="{baseline}">{measure}</text>
<rect x="{LEFT}" y="{top}" width="{width:.0}" height="20" fill="#6aa5d8"/>
<path d="M{mark:.0} {top}v20" stroke="#000" stroke-width="2"/>
<text x="{label:.0}" y="{baseline}">{ratio:.2}</text>
"##
        );
    }
    svg + "</svg>\n"
}
