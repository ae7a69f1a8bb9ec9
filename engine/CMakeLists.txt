find_package(Boost CONFIG REQUIRED)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
# Its -pthread would keep the shared precompiled header from being used, and only linking needs it.
set_property(TARGET PkgConfig::RE2 PROPERTY INTERFACE_COMPILE_OPTIONS)

# Each layer may use only those above it, and none uses Qt.
stowage_engine_layer(core PUBLIC fmt::fmt tl::expected)
stowage_engine_layer(cel PUBLIC stowage_core PRIVATE PkgConfig::RE2)
stowage_engine_layer(api PUBLIC stowage_cel)
stowage_engine_layer(manifest PUBLIC stowage_api PRIVATE PkgConfig::YAML simdjson::simdjson ZLIB::ZLIB)
stowage_embed_files(stowage_manifest resources/*.yaml samples/*.yaml)
stowage_engine_layer(topology PUBLIC stowage_manifest PRIVATE Boost::headers)
