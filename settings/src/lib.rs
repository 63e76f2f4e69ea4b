//! The settings that players choose.
