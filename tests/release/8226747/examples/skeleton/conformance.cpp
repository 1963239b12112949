// Runs the conformance suite on the adapters of the plug-in that this is linked with.

#include <parproof/conformance.hpp>
#include <parproof/plugin.hpp>

extern "C" void parproof_register(parproof::Plugin& plugin);

static parproof::Adapters plugin_adapters() {
  parproof::Plugin plugin;
  parproof_register(plugin);
  return std::move(plugin.adapters);
}

PARPROOF_CONFORMANCE(plugin_adapters());
