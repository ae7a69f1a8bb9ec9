#pragma once

#include "engine/analysis/schedulers/dialect.hpp"

namespace stowage::analysis::schedulers {

std::unique_ptr<Dialect> makeKubeDialect(const Account& account, Losses& losses);
std::unique_ptr<Dialect> makeKueueDialect(const Account& account, Losses& losses);
std::unique_ptr<Dialect> makeVolcanoDialect(const Account& account, Losses& losses);
std::unique_ptr<Dialect> makeKaiDialect(const Account& account, Losses& losses);

} // namespace stowage::analysis::schedulers
