#include "engine/analysis/html/colours.hpp"

#include <algorithm>
#include <numeric>

namespace stowage::analysis::html {

Colours::Colours(const std::vector<std::pair<Name, double>>& sizes) {
    std::vector<std::size_t> named(sizes.size());
    std::iota(named.begin(), named.end(), 0);
    std::ranges::stable_sort(named, std::greater(), [&sizes](std::size_t i) { return sizes[i].second; });
    named.resize(std::min(named.size(), kMostNamed));
    std::ranges::sort(named);
    for (const std::size_t i : named) {
        m_indexes[sizes[i].first] = m_legend.size();
        m_legend.emplace_back(sizes[i].first.str(), fmt::format("s{}", m_legend.size()));
    }
    m_legend.emplace_back("others", "rest");
}

Colours Colours::ofTenants(const simulation::Frame& frame) {
    std::vector<std::pair<Name, double>> sizes;
    for (const simulation::TenantView& tenant : frame.tenants)
        if (tenant.gpuSeconds + tenant.gpus > 0) sizes.emplace_back(tenant.name, tenant.gpuSeconds + tenant.gpus);
    return Colours(sizes);
}

std::size_t Colours::indexOf(Name name) const {
    const auto found = m_indexes.find(name);
    return found == m_indexes.end() ? m_legend.size() - 1 : found->second;
}

const std::string_view kPictureStyle = R"(
:root{color-scheme:light dark;--page:#f3f5f8;--panel:#fff;--inset:#f8f9fb;--border:#dadfe7;--free:#e2e6ec;
--text:#1c2230;--muted:#626c80;--accent:#2b6cee;--good:#087a58;--warning:#a86400;--bad:#d42a1e;--rest:#98a2b5;
--s0:#47a;--s1:#4a9;--s2:#da3;--s3:#a49;--s4:#77bbe8;--s5:#8a8a2e;--s6:#4b3a9e;--s7:#e08a70}
@media screen and (prefers-color-scheme:dark){:root{--page:#11141a;--panel:#1f242e;--inset:#1a1e27;--border:#333a48;
--free:#323947;--text:#e7eaf0;--muted:#98a2b5;--accent:#6b9dff;--good:#4cc79a;--warning:#f0b04a;--bad:#ff7369;
--rest:#6b7588;--s0:#5588c0;--s3:#bb5cac;--s4:#8fcdf2;--s5:#9c9c3c;--s6:#87d;--s7:#e8967c}}
.s0{--c:var(--s0)}.s1{--c:var(--s1)}.s2{--c:var(--s2)}.s3{--c:var(--s3)}.s4{--c:var(--s4)}.s5{--c:var(--s5)}
.s6{--c:var(--s6)}.s7{--c:var(--s7)}.rest{--c:var(--rest)}.free{--c:var(--free)}.good{--c:var(--good)}
.warning{--c:var(--warning)}.bad{--c:var(--bad)}.accent{--c:var(--accent)}.muted{--c:var(--muted)}
svg{font:12px Inter,system-ui,-apple-system,"Segoe UI",sans-serif}
svg path,svg rect{fill:var(--c)}
svg text{fill:var(--c,var(--text))}
svg .title{font-weight:600;font-size:13px}
svg .end{text-anchor:end}svg .middle{text-anchor:middle}
svg .box{fill:var(--panel);stroke:var(--border)}
svg .grid{fill:none;stroke:var(--border)}
svg .cross{fill:none;stroke:var(--panel);stroke-width:1.4}
)";

const std::string_view kPageStyle = R"(
*{box-sizing:border-box}
body{margin:0 auto;max-width:1064px;padding:48px 32px 56px;background:var(--page);color:var(--text);
font:14px/1.5 Inter,system-ui,-apple-system,"Segoe UI",sans-serif;overflow-wrap:anywhere;
print-color-adjust:exact;-webkit-print-color-adjust:exact}
h1{margin:2px 0 4px;font-size:32px;line-height:1.2;letter-spacing:-.02em}
h2{margin:44px 0 12px;font-size:20px;letter-spacing:-.01em}
h3{margin:0 0 6px;font-size:14px}
section>h3{margin:22px 0 8px}
p{margin:0 0 8px}
a{color:var(--accent);text-decoration:none}a:hover{text-decoration:underline}
nav{margin-top:18px;display:flex;flex-wrap:wrap;gap:4px 22px}
.kicker,th,dt{color:var(--muted);font-size:12px;font-weight:600}
.kicker{letter-spacing:.08em;text-transform:uppercase;margin:0}
.lead{font-size:17px;margin:14px 0 20px}
small,.note,.more,footer{color:var(--muted);font-size:12.5px}
.card{background:var(--panel);border:1px solid var(--border);border-radius:10px;padding:16px 18px;margin:0 0 12px}
.tiles,.pair{display:grid;gap:12px}.tiles .card,.pair .card{margin:0}
.tiles{grid-template-columns:repeat(auto-fit,minmax(140px,1fr))}
.tiles .card{padding:12px 14px}
.tiles b{display:block;font-size:22px;line-height:1.35;letter-spacing:-.01em;color:var(--c,var(--text))}
.pair{grid-template-columns:repeat(auto-fit,minmax(min(100%,320px),1fr));gap:12px}
.charts{grid-template-columns:repeat(2,minmax(0,1fr))}
.finding{box-shadow:inset 3px 0 var(--c)}
.finding h3{display:flex;flex-wrap:wrap;gap:2px 10px;align-items:baseline;font-size:15px}
.finding h3 small{font-weight:400}.finding .pair{gap:8px 32px}
.finding .kicker{margin:6px 0 4px}.finding ol{margin:0;padding-left:20px}.finding li small{display:block}
.badge{padding:1px 9px;border-radius:9px;font-size:12px;font-weight:600;white-space:nowrap;color:var(--c);
background:color-mix(in srgb,var(--c) 14%,transparent)}
code{display:block;margin-top:10px;padding:8px 10px;border-radius:6px;background:var(--inset);color:var(--muted);
font:12px/1.45 ui-monospace,"DejaVu Sans Mono",monospace}
.funnel{display:grid;grid-template-columns:auto 130px max-content;gap:2px 12px;align-items:center;align-content:start;
max-width:466px;font-size:13px}
.bar{display:block;min-width:70px;height:8px;border-radius:4px;background:var(--free);overflow:hidden}
.bar i{display:block;height:100%;background:var(--c)}
.key{display:inline-block;width:10px;height:10px;margin-right:7px;border-radius:3px;background:var(--c)}
.legend{display:flex;flex-wrap:wrap;gap:0 16px;margin:6px 0 0;color:var(--muted);font-size:12.5px}
.sheet{padding:4px 0;overflow-x:auto}
table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums;overflow-wrap:break-word}
th,td{padding:7px 10px;text-align:left}td{border-top:1px solid var(--border)}
th:first-child,td:first-child{padding-left:18px}th:last-child,td:last-child{padding-right:18px}
td small{display:block}.n{text-align:right;white-space:nowrap}.more{margin:4px 18px 8px}
dl{display:grid;grid-template-columns:max-content 1fr;gap:6px 28px;align-items:baseline}dd{margin:0}
figure{margin:0}svg{display:block;width:100%;height:auto}
footer{margin-top:40px}
@media (max-width:720px){body{padding:24px 14px}.charts{grid-template-columns:1fr}dl{grid-template-columns:1fr}}
@page{margin:14mm}
@media print{:root{--page:#fff;color-scheme:light}body{padding:0;max-width:none;font-size:12px}nav{display:none}
.charts{grid-template-columns:repeat(2,minmax(0,1fr))}.tiles{grid-template-columns:repeat(3,1fr)}
dl{grid-template-columns:max-content 1fr}h2{margin-top:28px}h2,h3,.note{break-after:avoid}
.card:not(.sheet),figure,tr{break-inside:avoid}.sheet{overflow:visible}figure>svg{max-height:230mm}}
)";

} // namespace stowage::analysis::html
