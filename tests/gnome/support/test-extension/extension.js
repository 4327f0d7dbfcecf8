// Runs functions that a test sends over the test's own session bus. It is never installed anywhere else.
import Clutter from 'gi://Clutter';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Meta from 'gi://Meta';
import Shell from 'gi://Shell';
import St from 'gi://St';
import { getIBusManager as ibus } from 'resource:///org/gnome/shell/misc/ibusManager.js';
import * as Main from 'resource:///org/gnome/shell/ui/main.js';

const INTERFACE = `<node><interface name="local.reprise.Tests">
  <method name="Run"><arg type="s" direction="in"/><arg type="s" direction="out"/></method>
</interface></node>`;

export default class {
  enable() {
    const seat = global.stage.get_context().get_backend().get_default_seat();
    const mouse = seat.create_virtual_device(Clutter.InputDeviceType.POINTER_DEVICE);
    const keyboard = seat.create_virtual_device(Clutter.InputDeviceType.KEYBOARD_DEVICE);
    const windows = () => global.display.list_all_windows();
    const tools = {
      Clutter,
      Gio,
      GLib,
      Meta,
      Shell,
      St,
      Main,
      ibus,
      mouse,
      keyboard,
      windows,
      now: GLib.get_monotonic_time,
    };
    const RunAsync = async ([source], invocation) => {
      try {
        const result = await new Function(`return ${source}`)()(tools);
        invocation.return_value(new GLib.Variant('(s)', [JSON.stringify(result ?? null)]));
      } catch (error) {
        invocation.return_dbus_error('local.reprise.Error', `${error}\n${error.stack}`);
      }
    };
    this.exported = Gio.DBusExportedObject.wrapJSObject(INTERFACE, { RunAsync });
    this.exported.export(Gio.DBus.session, '/local/reprise/Tests');
  }

  disable() {
    this.exported.unexport();
  }
}
