#include "engine/cel/selector.hpp"
#include "tests/fuzz/target.hpp"

void fuzz(std::string_view input) {
    using namespace stowage;
    static const Name kDriver("gpu.nvidia.com");
    static const cel::DeviceFacts kDevice{
        kDriver,
        {{{kDriver, Name("productName")}, {Name("NVIDIA H100")}},
         {{kDriver, Name("index")}, {std::int64_t{3}}},
         {{kDriver, Name("healthy")}, {true}},
         {{kDriver, Name("driverVersion")}, {cel::VersionText{Name("570.86.10-rc.1")}}},
         {{kDriver, Name("links")}, {std::int64_t{1}, std::int64_t{2}}, true}},
        {{{kDriver, Name("memory")}, Quantity::parse("80Gi").value()}}};

    const auto selector = cel::Selector::compile(input);
    if (!selector)
        return demand(!selector.error().message.empty() && selector.error().line > 0, "a refusal says where and why");
    demand((*selector)->matches(kDevice) == (*selector)->matches(kDevice), "a selector gives one answer");
}
