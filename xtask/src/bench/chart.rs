//! Ratios as an SVG bar chart.

const LEFT: f64 = 310.0;
const TOP: usize = 40;
/// The width of a ratio of 1.
const UNIT: f64 = 220.0;
const ROW_HEIGHT: usize = 30;

/// Our figure divided by a rival's.
pub struct Ratio {
    pub label: String,
    pub value: f64,
}

pub fn svg(ratios: &[Ratio]) -> String {
    let bottom = TOP + ratios.len() * ROW_HEIGHT;
    let height = bottom + 24;
    let caption = bottom + 15;
    let equal = LEFT + UNIT;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="780" height="{height}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="#fff"/>
<text x="12" y="22" font-weight="bold">Ours divided by theirs. Shorter is better.</text>
<path d="M{equal} 34V{bottom}" stroke="#888" stroke-dasharray="4"/>
<text x="{equal}" y="{caption}" text-anchor="middle" fill="#555">equal</text>
"##
    );
    for (row, Ratio { label, value }) in ratios.iter().enumerate() {
        let top = TOP + row * ROW_HEIGHT;
        let baseline = top + 15;
        let width = value * UNIT;
        let after_bar = LEFT + width + 8.0;
        svg += &format!(
            r##"<text x="12" y="{baseline}">{label}</text>
<rect x="{LEFT}" y="{top}" width="{width:.0}" height="20" fill="#6aa5d8"/>
<text x="{after_bar:.0}" y="{baseline}">{value:.2}</text>
"##
        );
    }
    svg + "</svg>\n"
}
