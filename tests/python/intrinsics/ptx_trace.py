"""What a function of nvvm_calls does, in a form that does not depend on register names or copies."""

import re

REGISTER = re.compile(r"%(?:p|rs|r|rd|rq)\d+\b|%(?:clc_handle|tmp|pair|e2m1x2_in|e2m1x2_out)\b|\btmp\b")


def bodies(ptx: str) -> dict[int, str]:
    return {int(number): body for number, body in re.findall(r"\.entry f(\d+)\(.*?\n\{\n(.*?)\n\}", ptx, re.DOTALL)}


class Tracer:
    def __init__(self):
        self.values = {}
        self.steps = []

    def value(self, register):
        return self.values.setdefault(register, f"new{len(self.values)}")

    def substitute(self, text):
        return REGISTER.sub(lambda match: self.value(match[0]), text)

    def move(self, destination, source):
        source = self.substitute(source)
        if destination.startswith("{"):
            low, high = destination.strip("{}").split(", ")
            self.values.update({low: f"low({source})", high: f"high({source})"})
        else:
            whole = re.fullmatch(r"\{low\((.*)\), high\(\1\)\}", source)
            self.values[destination] = whole[1] if whole else source.replace("WARP_SZ", "32")

    def read(self, body):
        for label, register, text in re.findall(r"// (\w+\d[.\d]*) is (\S+)|//.*|([a-z.@][^;]*);", body):
            statement = " ".join(text.replace(",", ", ").split())
            if label.startswith("in"):
                self.values[register] = label
            elif label:
                self.steps.append(f"{label} = {self.substitute(register)}")
            elif match := re.fullmatch(r"mov\.\w+ (\{.*?\}|\S+), (.*)", statement):
                self.move(match[1], match[2])
            elif match := re.fullmatch(r"cvt\.u32\.u64 (\S+), (.*)", statement):
                self.values[match[1]] = f"low({self.substitute(match[2])})"
            elif statement and not statement.startswith((".reg", "ret")):
                self.steps.append(self.substitute(statement))


def trace(body: str) -> list[str]:
    tracer = Tracer()
    tracer.read(body)
    order = {}
    return [
        re.sub(r"new\d+", lambda match: order.setdefault(match[0], f"t{len(order)}"), step) for step in tracer.steps
    ]
