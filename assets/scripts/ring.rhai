// A ring. Run it afterwards: its symmetry lasts for ever.
let area = selection() ?? grid() ?? #{ left: -30, top: -30, width: 61, height: 61 };
let radius = (min(area.width, area.height) - 1) / 2;
clear();
for y in -radius..=radius {
    for x in -radius..=radius {
        let square = x * x + y * y;
        if square <= radius * radius && square > (radius - 2) ** 2 {
            set_cell(area.left + radius + x, area.top + radius + y, true);
        }
    }
}
