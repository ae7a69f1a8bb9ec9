#include "tests/engine/topology/fixtures.hpp"

#include "engine/manifest/builtin_files.hpp"

namespace stowage::topology {
using namespace fixtures;

TEST_CASE("Every built-in machine reads cleanly, and is recognised in the nodes that it makes", "[topology]") {
    for (const manifest::BuiltinFile& file : manifest::builtinFilesUnder("resources/machines/"))
        DYNAMIC_SECTION(file.path) {
            const auto document = manifest::readText(std::string(file.text), file.path);
            if (!document) FAIL(toString(document.error().front()));
            CHECK(document->notices().empty());
            const auto machine = api::as<api::Machine>(document->manifests().at(0)->object);
            CHECK(file.path == fmt::format("resources/machines/{}.yaml", machine->key.name));
            CHECK(machine->examplePrice.perHour > 0);
            for (const char* mode : {"DRA", "DevicePlugin"}) {
                INFO(mode);
                const auto factory = factoryOf(fmt::format("machine: {}, deviceMode: {}", machine->key.name, mode));
                const ServerLayout layout = Server(factory.makeNode(0)).describe();
                CHECK(layout.machine == machine->key.name);
                CHECK(layout.gpuCount == machine->gpus.count);
                CHECK(layout.numaNodes == machine->numaNodes);
            }
        }
}

} // namespace stowage::topology
