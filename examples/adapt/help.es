Si quiere quitar un informe, pulse en Eliminar.
No cambie la dirección predeterminada.
La diapositiva seleccionada no está disponible.
Compruebe la fuente e inténtelo de nuevo.
Busque un archivo por su nombre.
Pulse en la nota para abrirla.
Los informes necesarios se instalan automáticamente.
No cambie la nota predeterminada.
Compruebe la fecha e inténtelo de nuevo.
Debe guardar la fuente antes de cerrar la ventana.
Seleccione la fuente que quiera eliminar.
Busque un gráfico por su nombre.
Pulse en la carpeta para abrirla.
No se pudo guardar su pestaña.
Puede guardar la carpeta en cualquier momento.
Escriba un nombre para la tabla nueva.
Puede guardar el dispositivo en cualquier momento.
La carpeta seleccionada no está disponible.
Puede guardar el informe en cualquier momento.
Muestra todos los paquetes del usuario actual.
Escriba un nombre para la fuente nueva.
Elija un gráfico de la lista.
Elija una tabla de la lista.
Muestra todos los dispositivos del usuario actual.
Copie el controlador en /home/shared.
Muestra todas las direcciones del usuario actual.
Seleccione el controlador que quiera eliminar.
Si quiere quitar una diapositiva, pulse en Eliminar.
No se pudo guardar su fecha.
Escriba un nombre para el controlador nuevo.
Debe guardar el dispositivo antes de cerrar la ventana.
Las fuentes necesarias se instalan automáticamente.
No se pudo guardar su menú.
Copie la fuente en /home/shared.
Si quiere quitar un gráfico, pulse en Eliminar.
Los dispositivos necesarios se instalan automáticamente.
Muestra todas las cuentas del usuario actual.
No cambie el gráfico predeterminado.
Puede guardar la fuente en cualquier momento.
Compruebe la diapositiva e inténtelo de nuevo.
Debe guardar la pestaña antes de cerrar la ventana.
Pulse en el informe para abrirlo.
Copie la carpeta en /home/shared.
Si quiere quitar un controlador, pulse en Eliminar.
Elija una pestaña de la lista.
Busque un dispositivo por su nombre.
Si quiere quitar una fecha, pulse en Eliminar.
Puede guardar el menú en cualquier momento.
Si quiere quitar una dirección, pulse en Eliminar.
Debe guardar el controlador antes de cerrar la ventana.
Abra la configuración del gráfico.
No se pudo guardar su tabla.
Abra la configuración del archivo.
Debe guardar el informe antes de cerrar la ventana.
No cambie el informe predeterminado.
Compruebe el controlador e inténtelo de nuevo.
Si quiere quitar una nota, pulse en Eliminar.
Las direcciones necesarias se instalan automáticamente.
Copie el archivo en /home/shared.
El menú seleccionado no está disponible.
Abra la configuración de la nota.
Debe guardar la fecha antes de cerrar la ventana.
Busque un informe por su nombre.
Compruebe la tabla e inténtelo de nuevo.
La cuenta seleccionada no está disponible.
El controlador seleccionado no está disponible.
Copie el menú en /home/shared.
Busque un menú por su nombre.
Copie el gráfico en /home/shared.
Si quiere quitar un paquete, pulse en Eliminar.
Debe guardar el paquete antes de cerrar la ventana.
Pulse en el controlador para abrirlo.
Escriba un nombre para la fecha nueva.
Pulse en la diapositiva para abrirla.
Pulse en la cuenta para abrirla.
Escriba un nombre para la carpeta nueva.
Muestra todas las carpetas del usuario actual.
Si quiere quitar una cuenta, pulse en Eliminar.
Muestra todas las tablas del usuario actual.
Puede guardar la fecha en cualquier momento.
Seleccione el paquete que quiera eliminar.
Seleccione el gráfico que quiera eliminar.
No se pudo guardar su dispositivo.
La tabla seleccionada no está disponible.
Busque una carpeta por su nombre.
Pulse en la tabla para abrirla.
Escriba un nombre para la pestaña nueva.
Si quiere quitar un menú, pulse en Eliminar.
No se pudo guardar su nota.
Los archivos necesarios se instalan automáticamente.
Si quiere quitar un archivo, pulse en Eliminar.
No se pudo guardar su controlador.
Escriba un nombre para el archivo nuevo.
Seleccione la tabla que quiera eliminar.
Si quiere quitar una pestaña, pulse en Eliminar.
Muestra todos los gráficos del usuario actual.
Compruebe la carpeta e inténtelo de nuevo.
No se pudo guardar su informe.
Elija una cuenta de la lista.
Seleccione la cuenta que quiera eliminar.
Copie la nota en /home/shared.
Abra la configuración de la carpeta.
No se pudo guardar su paquete.
Busque una fuente por su nombre.
Copie la diapositiva en /home/shared.
Busque una pestaña por su nombre.
Las tablas necesarias se instalan automáticamente.
Escriba un nombre para el gráfico nuevo.
Pulse en el gráfico para abrirlo.
Busque una diapositiva por su nombre.
Muestra todas las diapositivas del usuario actual.
Elija un informe de la lista.
Muestra todos los informes del usuario actual.
No cambie la fuente predeterminada.
Seleccione la dirección que quiera eliminar.
Abra la configuración de la tabla.
Elija un paquete de la lista.
Compruebe la cuenta e inténtelo de nuevo.
Copie la cuenta en /home/shared.
Seleccione la diapositiva que quiera eliminar.
Las cuentas necesarias se instalan automáticamente.
Abra la configuración de la fuente.
No se pudo guardar su diapositiva.
Escriba un nombre para la nota nueva.
No cambie la tabla predeterminada.
Busque un paquete por su nombre.
Abra la configuración del menú.
No cambie el archivo predeterminado.
Abra la configuración del paquete.
Escriba un nombre para el menú nuevo.
Puede guardar la tabla en cualquier momento.
El paquete seleccionado no está disponible.
Puede guardar el archivo en cualquier momento.
El informe seleccionado no está disponible.
Seleccione el informe que quiera eliminar.
Los controladores necesarios se instalan automáticamente.
Elija un dispositivo de la lista.
Pulse en la pestaña para abrirla.
Abra la configuración de la dirección.
Compruebe el dispositivo e inténtelo de nuevo.
Compruebe la nota e inténtelo de nuevo.
Pulse en el menú para abrirlo.
Pulse en el archivo para abrirlo.
Busque una nota por su nombre.
Muestra todas las fuentes del usuario actual.
El gráfico seleccionado no está disponible.
Debe guardar la tabla antes de cerrar la ventana.
Los gráficos necesarios se instalan automáticamente.
No cambie la diapositiva predeterminada.
Debe guardar el archivo antes de cerrar la ventana.
Escriba un nombre para la dirección nueva.
Seleccione la nota que quiera eliminar.
Abra la configuración de la fecha.
No cambie el controlador predeterminado.
Copie el informe en /home/shared.
Muestra todas las pestañas del usuario actual.
Si quiere quitar una tabla, pulse en Eliminar.
Debe guardar la carpeta antes de cerrar la ventana.
La pestaña seleccionada no está disponible.
Copie el dispositivo en /home/shared.
No se pudo guardar su carpeta.
Busque un controlador por su nombre.
Copie la pestaña en /home/shared.
Abra la configuración del controlador.
Copie la tabla en /home/shared.
Seleccione el dispositivo que quiera eliminar.
Compruebe el paquete e inténtelo de nuevo.
No cambie el menú predeterminado.
Las fechas necesarias se instalan automáticamente.
Elija un archivo de la lista.
No cambie la cuenta predeterminada.
Escriba un nombre para el paquete nuevo.
Pulse en la fuente para abrirla.
Busque una fecha por su nombre.
No se pudo guardar su gráfico.
Elija una diapositiva de la lista.
Abra la configuración de la diapositiva.
Seleccione el menú que quiera eliminar.
Debe guardar la cuenta antes de cerrar la ventana.
Puede guardar la pestaña en cualquier momento.
La nota seleccionada no está disponible.
Seleccione la pestaña que quiera eliminar.
No se pudo guardar su fuente.
Muestra todos los controladores del usuario actual.
Elija una dirección de la lista.
Debe guardar la diapositiva antes de cerrar la ventana.
Puede guardar la nota en cualquier momento.
Puede guardar la cuenta en cualquier momento.
Busque una tabla por su nombre.
Si quiere quitar una carpeta, pulse en Eliminar.
Escriba un nombre para la cuenta nueva.
No cambie la pestaña predeterminada.
Los paquetes necesarios se instalan automáticamente.
Las notas necesarias se instalan automáticamente.
Las diapositivas necesarias se instalan automáticamente.
Muestra todas las fechas del usuario actual.
No se pudo guardar su dirección.
No cambie el dispositivo predeterminado.
Abra la configuración de la cuenta.
Puede guardar la dirección en cualquier momento.
