//! Afterglow's use of wgpu: resources, pipelines, passes, read-back and presentation.
