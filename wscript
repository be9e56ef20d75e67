# For ns-3.35, the last release that builds with waf.
from typing import Any

MODULES = ["core", "network", "mobility", "propagation", "antenna", "spectrum", "energy"]


def configure(conf: Any) -> None:
    def find(package: str, name: str) -> bool:
        return bool(conf.check_cfg(package=package, uselib_store=name, args=["--cflags", "--libs"],
                                   mandatory=False, global_define=False))

    found = (find("eigen3", "CRN_EIGEN") and find("nettle", "CRN_NETTLE")
             and find("zlib", "CRN_ZLIB")
             and bool(conf.check_cxx(header_name="boost/endian/conversion.hpp", mandatory=False,
                                     global_define=False)))
    conf.report_optional_feature("crn", "Cognitive radio (crn)", found,
                                 "needs pkg-config, Eigen, Boost, Nettle and zlib")
    if not found:
        conf.env["MODULES_NOT_BUILT"].append("crn")


def build(bld: Any) -> None:
    if "crn" in bld.env["MODULES_NOT_BUILT"]:
        return

    def find(*patterns: str) -> list[str]:
        return [node.path_from(bld.path) for node in bld.path.ant_glob(patterns)]

    module = bld.create_ns3_module("crn", MODULES)
    module.source = find("model/**/*.cc", "helper/**/*.cc")
    module.use.extend(["CRN_EIGEN", "CRN_NETTLE", "CRN_ZLIB"])
    module.env.append_value("DEFINES", 'CRN_NS3_VERSION="%s"' % bld.env["VERSION"])
    bld.create_ns3_module_test_library("crn").source = find("test/*.cc")
    headers = bld(features="ns3header")
    headers.module = "crn"
    headers.source = bld.path.find_node("utils/public-headers.txt").read().split()
    if bld.env["ENABLE_EXAMPLES"]:
        bld.recurse("examples")
