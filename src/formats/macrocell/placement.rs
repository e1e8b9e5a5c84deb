use crate::life::Corner;

/// The top-left cell of a root of `level`, whose south-east child starts at (0, 1).
pub fn root_corner(level: u8) -> Corner {
    Corner::new(0, 1) - Corner::of_quadrant(3, level)
}
