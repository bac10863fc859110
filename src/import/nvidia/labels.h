// Exports show labels where reports store metrics' names. Each function gives the name, or an empty string if
// the label is not known: a guess would put a wrong value under a trusted name.
#pragma once

#include <string>
#include <string_view>

namespace ridge::nvidia {

// At the head of a section of the details page. `unit` is as parse_scaled_unit() spells it.
std::string metric_of_label(std::string_view section, std::string_view label, std::string_view unit);
// In one of a section's tables and charts.
std::string metric_of_chart_label(std::string_view section, std::string_view label, std::string_view unit);
// Above a column of the source page.
std::string metric_of_source_column(std::string_view label);

}  // namespace ridge::nvidia
