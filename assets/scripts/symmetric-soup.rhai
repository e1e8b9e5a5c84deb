// A soup mirrored both ways. These leave rare oscillators more often.
let area = selection() ?? grid() ?? #{ left: -16, top: -16, width: 32, height: 32 };
clear();
for y in 0..(area.height + 1) / 2 {
    for x in 0..(area.width + 1) / 2 {
        let alive = random() < 0.4;
        for across in [x, area.width - 1 - x] {
            for down in [y, area.height - 1 - y] {
                set_cell(area.left + across, area.top + down, alive);
            }
        }
    }
}
