// For each cell: remove it if it has fewer than two neighbours.
if cell.neighbours < 2 {
    set_cell(cell.x, cell.y, false);
}
