use crate::life::Corner;

/// Returns the top-left cell of a root node of `level`. The format places the root so that its south-east child starts
/// at (0, 1).
pub fn root_corner(level: u8) -> Corner {
    Corner::new(0, 1) - Corner::of_quadrant(3, level)
}
