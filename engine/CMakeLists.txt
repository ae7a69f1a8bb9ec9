# Each layer may use only those above it, and none uses Qt.
stowage_engine_layer(core PUBLIC fmt::fmt tl::expected)
stowage_engine_layer(api PUBLIC stowage_core)
