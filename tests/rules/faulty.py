"""Counts down to 0 by steps of one or two, and goes wrong in the way that its argument names."""

import json
import os
import subprocess
import sys
import time

fault = sys.argv[1]
asked = 0
with open("processes", "a") as log:
    print(os.getpid(), file=log)


def facts(number):
    known = {"sloved" if fault == "misspelt" else "solved": number == 0}
    if fault == "overestimate":
        known["bound"] = 3 * number
    if fault == "negative":
        known["cost"] = -1
    if fault == "fickle":
        known["lost"] = number == 7 and asked % 2 == 0
    return known


def moves(state):
    global asked
    asked += 1
    with open("expanded", "a") as log:
        print(state, file=log)
    number = int(state)
    steps = {"random": [1 + asked % 2], "endless": [-number - 1, -number - 2]}.get(fault, [1, 2])
    found = [["by" + str(step), str(number - step), facts(number - step)] for step in steps if step <= number]
    return {"twins": found + found, "shape": [{"move": "by1"}]}.get(fault, found)


for line in sys.stdin:
    request = json.loads(line)
    reply = {"id": request["id"]}
    if request["op"] == "hello":
        offers = {"overestimate": ["bounds"], "negative": ["costs"]}.get(fault, [])
        reply.update(version=2 if fault == "version" else 1, offers=offers)
    elif request["op"] == "levels":
        reply["levels"] = [{"state": request["text"].strip(), **({"bound": 27} if fault == "overestimate" else {})}]
    else:
        if fault == "exit":
            sys.exit(7)
        if fault == "hang":
            with open("processes", "a") as log:
                print(subprocess.Popen(["sleep", "600"]).pid, file=log)
            open("hanging", "w").close()
            time.sleep(600)
        while fault in ("flood", "chatter"):
            sys.stdout.write("x" * 65536 + ("\n" if fault == "chatter" else ""))
        if fault == "debug":
            print("got here", flush=True)
            time.sleep(0.1)
        if fault == "misplaced":
            reply["solved"] = ["0"]
        reply["moves"] = [] if fault == "short" else [moves(state) for state in request["states"]]
    print(json.dumps(reply), flush=True)
