"""Every target, by its name on the command line."""

from tools.fuzz.files import data, saves, scenarios, settings, states
from tools.fuzz.host import host, lobby
from tools.fuzz.mail import journals, mail
from tools.fuzz.orders import orders
from tools.fuzz.sessions import app, desks, screens

_ALL = (orders, scenarios, data, states, saves, mail, journals, settings, host, desks, screens, lobby, app)
TARGETS = {target.__name__: target for target in _ALL}
